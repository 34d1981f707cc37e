"""What takes a film's frames, and the writers that need no video library."""

from __future__ import annotations

import errno
import io
import os
import re
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

if TYPE_CHECKING:
    from PIL.Image import Image

NUMBER_PATTERN = r"%(?:0\d)?d"
"""Where a sequence's file name takes the frame's number: %d, or such as %04d."""


def numbered(pattern: Path, number: int) -> Path:
    return pattern.with_name(re.sub(NUMBER_PATTERN, lambda place: place[0] % number, pattern.name))


class Writer(ABC):
    """Takes frames of RGBA, top row first. It keeps no hold on a frame once `write` returns."""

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


def as_image(pixels: bytearray, size: tuple[int, int], alpha: bool = False) -> Image:
    """A frame as Pillow's. Unless it is asked for, alpha is dropped, as a display drops it."""
    from PIL import Image

    if alpha:
        return Image.frombytes("RGBA", size, pixels)
    return Image.frombytes("RGB", size, pixels, "raw", "RGBX")


class RawWriter(Writer):
    may_block = True

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def write(self, number: int, pixels: bytearray) -> None:
        left = memoryview(pixels)
        with _raising_broken_pipe():
            while left:  # an unbuffered stream may take only a part
                left = left[self._stream.write(left) :]

    def finish(self) -> None:
        with _raising_broken_pipe():
            self._stream.flush()


@contextmanager
def _raising_broken_pipe() -> Iterator[None]:
    """Windows reports a closed pipe as an invalid argument."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.EINVAL:
            raise BrokenPipeError from None
        raise


class PictureWriter(Writer):
    """A file for each frame: OpenEXR, or what Pillow calls `container`. Other deep ones are PNG."""

    threads = min(os.cpu_count() or 1, 8)

    def __init__(
        self,
        pattern: Path,
        container: str,
        size: tuple[int, int],
        is_deep: bool,
        alpha: bool = False,
    ) -> None:
        self._pattern, self._container = pattern, container
        self._size, self._is_deep, self._alpha = size, is_deep, alpha

    def write(self, number: int, pixels: bytearray) -> None:
        # By way of memory: Pillow writes PPM straight to the descriptor, and misses a short write.
        encoded = io.BytesIO()
        if self._is_deep:
            import numpy as np

            rows = np.frombuffer(pixels, np.uint16).reshape(self._size[1], -1, 4)
            rows = rows[..., : 3 + self._alpha]
            if self._container == "exr":
                _write_exr(encoded, np.ascontiguousarray(rows).view(np.float16))
            else:
                write_png_rows(encoded, rows, self._size, True, self._alpha)
        else:
            as_image(pixels, self._size, self._alpha).save(encoded, self._container)
        numbered(self._pattern, number).write_bytes(encoded.getbuffer())


def _write_exr(stream: BinaryIO, rows: Any) -> None:
    import OpenEXR

    header = {"compression": OpenEXR.ZIP_COMPRESSION, "type": OpenEXR.scanlineimage}
    OpenEXR.File(header, {"RGBA"[: rows.shape[2]]: rows}).write(stream)


def write_png_rows(
    stream: BinaryIO, rows: Iterable[Any], size: tuple[int, int], is_deep: bool, alpha: bool = False
) -> None:
    """Pillow has no 16-bit colour, and must hold the whole picture."""
    import png

    writer = png.Writer(*size, greyscale=False, alpha=alpha, bitdepth=16 if is_deep else 8)
    writer.write_packed(stream, (row.astype(">u2" if is_deep else "u1").tobytes() for row in rows))


class SpoolWriter(Writer):
    """Keeps frames as they are, for an output that cannot be made in parts."""

    threads = PictureWriter.threads

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def write(self, number: int, pixels: bytearray) -> None:
        (self._folder / str(number)).write_bytes(zlib.compress(pixels, 1))


def write_spooled(chunks: Iterable[tuple[range, Path]], writer: Writer) -> None:
    """Give `writer` the frames that a `SpoolWriter` left in each chunk's folder, and finish it."""
    for frames, folder in chunks:
        for index, number in enumerate(frames):
            writer.write(number, bytearray(zlib.decompress((folder / str(index)).read_bytes())))
    writer.finish()
