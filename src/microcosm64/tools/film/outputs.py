"""From an output's name to the way in which its chunks are written and joined."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from microcosm64 import checks
from microcosm64.errors import ArgumentError, OutputError
from microcosm64.paths import StrPath, shown
from microcosm64.tools.film.writers import (
    NUMBER_PATTERN,
    PictureWriter,
    RawWriter,
    SpoolWriter,
    Writer,
    numbered,
    unspooled,
)

if TYPE_CHECKING:
    from microcosm64.tools.film.soundtrack import Soundtrack

_PICTURES = ".png", ".ppm"
_VIDEO_BITS = {".mp4": (8, 10), ".webm": (8,), ".mkv": (8, 10), ".mov": (10,)}
_BITS = _VIDEO_BITS | {".png": (8, 16), ".ppm": (8,), ".gif": (8,), ".wav": (32,)}


class Output:
    """Where a film goes. Making one checks it, and touches nothing."""

    def __init__(
        self,
        name: StrPath,
        size: tuple[int, int],
        crf: int | None = None,
        bits: int | None = None,
    ) -> None:
        self.is_stdout = os.fspath(name) == "-"
        self.path = Path("standard output" if self.is_stdout else os.path.expanduser(name))
        self.suffix, self.size, self.crf = self.path.suffix.lower(), size, crf
        if self.is_stdout and (not sys.stdout or sys.stdout.isatty()):
            raise OutputError("raw frames need a pipe or a file, and would flood a terminal")
        if not self.is_stdout and self.suffix not in _BITS:
            raise OutputError(
                f"{shown(self.path)} has an unknown extension: write .mp4, .webm, .mkv, .mov, "
                ".gif, .wav, .png, name%04d.png, name%04d.ppm, or - for raw frames"
            )
        if crf is not None and self.suffix not in (".mp4", ".webm", ".mkv"):
            raise ArgumentError("crf is for .mp4, .webm, .mkv only")
        depths = _BITS.get(self.suffix, (8,))
        self.bits = depths[0] if bits is None else bits
        checks.choice(f"bits, for {self.suffix or 'raw frames'},", self.bits, depths)
        self.is_video, self.is_deep = self.suffix in _VIDEO_BITS, self.bits > 8
        self.is_still = self.suffix in _PICTURES and not re.search(NUMBER_PATTERN, self.path.name)

    @property
    def default_fps(self) -> int:
        return 50 if self.suffix == ".gif" else 60  # the fastest GIF that browsers play in time

    @property
    def frame_bytes(self) -> int:
        return self.size[0] * self.size[1] * (8 if self.is_deep else 4)

    def check(self, fps: Fraction) -> None:
        """Refuse, or warn of, what its format cannot hold."""
        if self.is_video:
            from microcosm64.tools.film import video

            video.check(self.suffix, self.size, self.crf)
        elif self.suffix == ".gif":
            from microcosm64.tools.film import gif

            gif.check(fps)

    def frame_path(self, number: int) -> Path | None:
        """That frame's file, if this is a sequence."""
        is_sequence = self.suffix in _PICTURES and not self.is_still
        return numbered(self.path, number) if is_sequence else None

    def earlier_frames(self, count: int) -> list[Path]:
        """The files that a sequence of so many frames would replace."""
        if not self.frame_path(0):
            return []
        # Some file systems take no heed of letter case.
        names = (re.fullmatch(self._names, name, re.I) for name in os.listdir(self.path.parent))
        numbers = {int(name[1]) for name in names if name}
        return [numbered(self.path, number) for number in sorted(numbers) if number < count]

    def is_own(self, file: Path) -> bool:
        """Whether it leads to this output, or to one of its frames."""
        real, own = Path(os.path.realpath(file)), Path(os.path.realpath(self.path))
        is_beside = os.path.realpath(file.parent) == os.path.realpath(self.path.parent)
        return real == own or (is_beside and bool(re.fullmatch(self._names, file.name)))

    @property
    def _names(self) -> str:
        return r"(\d+)".join(map(re.escape, re.split(NUMBER_PATTERN, self.path.name)))

    def chunk_writer(self, folder: Path, fps: Fraction) -> Writer:
        if self.suffix in _PICTURES:
            return PictureWriter(folder / f"%d{self.suffix}", self.size, self.is_deep)
        if not self.is_video:
            return SpoolWriter(folder)
        from microcosm64.tools.film.video import VideoWriter

        return VideoWriter(folder / "video", self.size, fps, self.suffix, self.crf, self.is_deep)

    def join(
        self,
        chunks: Iterable[tuple[range, Path]],
        into: Path,
        fps: Fraction,
        soundtrack: "Soundtrack | None",
    ) -> None:
        """Only a GIF is encoded here, since its palette is made for the whole film."""
        if self.is_video:
            from microcosm64.tools.film.video import join_videos

            files = ((frames, folder / "video") for frames, folder in chunks)
            join_videos(files, into, fps, self.suffix, soundtrack)
        elif self.suffix in _PICTURES:
            for frames, folder in list(chunks):  # none is moved until all are there
                for index, number in enumerate(frames):
                    place = into if self.is_still else numbered(into, number)
                    (folder / f"{index}{self.suffix}").rename(place)
        else:
            from microcosm64.tools.film.gif import GifWriter

            with closing(GifWriter(into, self.size, fps)) as writer:
                _replay(chunks, writer)

    def pour(self, chunks: Iterable[tuple[range, Path]], writer: RawWriter) -> None:
        _replay(chunks, writer)


def _replay(chunks: Iterable[tuple[range, Path]], writer: Writer) -> None:
    for frames, folder in chunks:
        for index, number in enumerate(frames):
            writer.write(number, unspooled(folder, index))
    writer.finish()
