"""What takes a film's frames, and the writers that need no video library."""

from __future__ import annotations

import io
import os
import re
from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:
    from PIL.Image import Image

NUMBER_PATTERN = r"%(?:0\d)?d"
"""Where a sequence's file name takes the frame's number: %d, or such as %04d."""


def numbered(pattern: Path, number: int) -> Path:
    return pattern.with_name(re.sub(NUMBER_PATTERN, lambda place: place[0] % number, pattern.name))


class Writer(ABC):
    """Takes frames of RGBA8, top row first. It keeps no hold on a frame once `write` returns."""

    threads = 1
    """How many frames it can take at once. With one, they come in order."""
    may_block = False
    """Whether `write` can wait for ever on another program."""

    @abstractmethod
    def write(self, number: int, pixels: bytearray) -> None: ...

    def finish(self) -> None:  # noqa: B027
        """Complete the output, after the last frame."""

    def close(self) -> None:  # noqa: B027
        """Let go of everything, whether the output was finished or not."""


def as_image(pixels: bytearray, size: tuple[int, int]) -> Image:
    """A frame as Pillow's. Alpha is dropped, as a display drops it."""
    from PIL import Image

    return Image.frombytes("RGB", size, pixels, "raw", "RGBX")


class RawWriter(Writer):
    may_block = True

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def write(self, number: int, pixels: bytearray) -> None:
        left = memoryview(pixels)
        while left:  # an unbuffered stream may take only a part
            left = left[self._stream.write(left) :]

    def finish(self) -> None:
        self._stream.flush()


class PictureWriter(Writer):
    """PNG or PPM files: one, or one for each frame if the name has a place for the number."""

    threads = min(os.cpu_count() or 1, 8)

    def __init__(self, path: Path, size: tuple[int, int], format: str) -> None:
        self._path, self._size, self._format = path, size, format

    def write(self, number: int, pixels: bytearray) -> None:
        # By way of memory: Pillow writes PPM straight to the descriptor, and misses a short write.
        encoded = io.BytesIO()
        as_image(pixels, self._size).save(encoded, self._format)
        numbered(self._path, number).write_bytes(encoded.getbuffer())
