"""Where a film goes. Each kind of format has a class, which writes its chunks and joins them."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from microcosm64 import checks
from microcosm64.errors import ArgumentError, OutputError
from microcosm64.paths import StrPath, shown
from microcosm64.tools.film.output_formats import FORMATS, RAW_FRAMES, Kind, OutputFormat
from microcosm64.tools.film.writers import (
    NUMBER_PATTERN,
    PictureWriter,
    SpoolWriter,
    Writer,
    numbered,
    write_spooled,
)

if TYPE_CHECKING:
    from microcosm64.tools.film.soundtrack import Soundtrack

Chunks = Iterable[tuple[range, Path]]
"""Each chunk's frames and its folder, in order."""


def output_for(
    name: StrPath,
    size: tuple[int, int],
    crf: int | None = None,
    bits: int | None = None,
    alpha: bool = False,
) -> Output:
    """The output that `name` asks for. This checks the arguments, and touches no file."""
    if os.fspath(name) == "-":
        if not sys.stdout or sys.stdout.isatty():
            raise OutputError("raw frames need a pipe or a file, and would flood a terminal")
        return Output(Path("standard output"), RAW_FRAMES, size, crf, bits, alpha)
    path = Path(os.path.expanduser(name))
    if not (format := FORMATS.get(path.suffix.lower())):
        known = (each for suffix, other in FORMATS.items() for each in other.examples or [suffix])
        raise OutputError(
            f"{shown(path)} has an unknown extension: write {', '.join(known)}, or - for raw frames"
        )
    return _CLASSES.get(format.kind, Output)(path, format, size, crf, bits, alpha)


class Output:
    """A path, its format and its options. Raw frames and sound need no more than this class."""

    def __init__(
        self,
        path: Path,
        format: OutputFormat,
        size: tuple[int, int],
        crf: int | None,
        bits: int | None,
        alpha: bool = False,
    ) -> None:
        if alpha and format.with_alpha is None:
            able = (suffix for suffix, other in FORMATS.items() if other.with_alpha is not None)
            problem = f"{path.suffix.lower()} has no alpha"
            raise ArgumentError(f"{problem}: write {', '.join(able)}, or - for raw frames")
        format = replace(format, **format.with_alpha or {}) if alpha else format
        self.alpha = alpha
        self.path, self.suffix, self.format = path, path.suffix.lower(), format
        self.size, self.crf = size, crf
        if crf is not None and not format.worst_crf:
            lossy = (suffix for suffix, other in FORMATS.items() if other.worst_crf)
            raise ArgumentError(f"crf is for {', '.join(lossy)} only")
        self.bits = format.bits[0] if bits is None else bits
        checks.choice(f"bits, for {self.suffix or 'raw frames'},", self.bits, format.bits)
        self.is_deep = self.bits > 8

    @property
    def is_still(self) -> bool:
        return False

    @property
    def frame_bytes(self) -> int:
        return self.size[0] * self.size[1] * (8 if self.is_deep else 4)

    def check(self, fps: Fraction) -> None:
        """Refuse, or warn of, what its format cannot hold."""

    def frame_path(self, number: int) -> Path | None:
        """That frame's file, if this is a sequence."""
        return None

    def earlier_frames(self, count: int) -> list[Path]:
        """The files that a sequence of so many frames would replace."""
        if not self.frame_path(0):
            return []
        # Some file systems take no heed of letter case.
        names = (re.fullmatch(self._names, name, re.I) for name in os.listdir(self.path.parent))
        numbers = {int(name[1]) for name in names if name}
        return [numbered(self.path, number) for number in sorted(numbers) if number < count]

    def is_own(self, file: Path) -> bool:
        """Whether `file` leads to this output, or to one of its frames."""
        real, own = Path(os.path.realpath(file)), Path(os.path.realpath(self.path))
        is_beside = os.path.realpath(file.parent) == os.path.realpath(self.path.parent)
        return real == own or (is_beside and bool(re.fullmatch(self._names, file.name)))

    def chunk_writer(self, folder: Path, fps: Fraction) -> Writer:
        """Writes one chunk into an empty folder."""
        return SpoolWriter(folder)

    def join(
        self, chunks: Chunks, into: Path, fps: Fraction, soundtrack: Soundtrack | None
    ) -> None:
        """Make the film's file at `into`, from what `chunk_writer` wrote."""
        raise TypeError(f"a {self.format.kind} output is not joined from chunks")

    @property
    def _names(self) -> str:
        """A regular expression for its file's name, with a group for a frame's number."""
        return r"(\d+)".join(map(re.escape, re.split(NUMBER_PATTERN, self.path.name)))


class VideoOutput(Output):
    """Each chunk is encoded by itself, and the join copies the packets."""

    def check(self, fps: Fraction) -> None:
        from microcosm64.tools.film import video

        video.check(self.format, self.size, self.crf)

    def chunk_writer(self, folder: Path, fps: Fraction) -> Writer:
        from microcosm64.tools.film.video import VideoWriter

        return VideoWriter(folder / "video", self.size, fps, self.format, self.crf, self.is_deep)

    def join(
        self, chunks: Chunks, into: Path, fps: Fraction, soundtrack: Soundtrack | None
    ) -> None:
        from microcosm64.tools.film.video import join_videos

        files = ((frames, folder / "video") for frames, folder in chunks)
        join_videos(files, into, fps, self.format, soundtrack)


class GifOutput(Output):
    """It is encoded at the join, since its palette is made for the whole film."""

    def check(self, fps: Fraction) -> None:
        from microcosm64.tools.film import gif

        gif.check(fps)

    def join(
        self, chunks: Chunks, into: Path, fps: Fraction, soundtrack: Soundtrack | None
    ) -> None:
        from microcosm64.tools.film.gif import GifWriter

        with closing(GifWriter(into, self.size, fps)) as writer:
            write_spooled(chunks, writer)


class PictureOutput(Output):
    """One still or, if its name has a place for a number, a file for each frame."""

    @property
    def is_still(self) -> bool:
        return not re.search(NUMBER_PATTERN, self.path.name)

    def frame_path(self, number: int) -> Path | None:
        return None if self.is_still else numbered(self.path, number)

    def chunk_writer(self, folder: Path, fps: Fraction) -> Writer:
        pattern = folder / f"%d{self.suffix}"
        return PictureWriter(pattern, self.format.container, self.size, self.is_deep, self.alpha)

    def join(
        self, chunks: Chunks, into: Path, fps: Fraction, soundtrack: Soundtrack | None
    ) -> None:
        for frames, folder in list(chunks):  # none is moved until all are there
            for index, number in enumerate(frames):
                destination = into if self.is_still else numbered(into, number)
                (folder / f"{index}{self.suffix}").rename(destination)


_CLASSES: dict[Kind, type[Output]] = {
    "video": VideoOutput,
    "gif": GifOutput,
    "pictures": PictureOutput,
}
