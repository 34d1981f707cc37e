"""From an output's name to its writer."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from pathlib import Path

from microcosm64.audio.music import Music
from microcosm64.errors import ArgumentError, OutputError
from microcosm64.paths import StrPath, shown
from microcosm64.tools.film.writers import (
    NUMBER_PATTERN,
    PictureWriter,
    RawWriter,
    Writer,
    numbered,
)
from microcosm64.tools.staging import staged, writing

_VIDEOS = ".mp4", ".webm", ".mkv"
_PICTURES = {".png": "PNG", ".ppm": "PPM"}


class Output:
    """Where a film goes. Making one checks the name, and touches nothing."""

    def __init__(self, name: StrPath, crf: int | None = None) -> None:
        self.is_stdout = os.fspath(name) == "-"
        self.path = Path("standard output" if self.is_stdout else os.path.expanduser(name))
        self.suffix, self._crf = self.path.suffix.lower(), crf
        if self.is_stdout:
            if not sys.stdout or sys.stdout.isatty():
                raise OutputError("raw frames need a pipe or a file, and would flood a terminal")
            self._stdout = sys.stdout.buffer
        elif self.suffix not in (*_VIDEOS, ".gif", ".wav", *_PICTURES):
            raise OutputError(
                f"{shown(self.path)} has an unknown extension: write .mp4, .webm, .mkv, .gif, "
                ".wav, .png, name%04d.png, name%04d.ppm, or - for raw frames"
            )
        if crf is not None and self.suffix not in _VIDEOS:
            raise ArgumentError(f"crf is for {', '.join(_VIDEOS)} only")
        self.is_still = self.suffix in _PICTURES and not re.search(NUMBER_PATTERN, self.path.name)

    @property
    def default_fps(self) -> int:
        return 50 if self.suffix == ".gif" else 60  # the fastest GIF that browsers play in time

    def frame_path(self, number: int) -> Path | None:
        """That frame's file, if this is a sequence."""
        is_sequence = self.suffix in _PICTURES and not self.is_still
        return numbered(self.path, number) if is_sequence else None

    @contextmanager
    def open(
        self, size: tuple[int, int], fps: Fraction, music: Music | None = None, start: float = 0.0
    ) -> Iterator[Writer]:
        """The writer. The output appears, whole, only if the block ends well."""
        with ExitStack() as stack:
            if self.is_stdout:
                writer: Writer = RawWriter(self._stdout)
            else:
                stand_in = stack.enter_context(staged(self.path))
                with writing(self.path):
                    writer = self._writer(stand_in, size, fps, music, start)
            stack.callback(writer.close)
            yield writer
            with writing(self.path):
                writer.finish()

    def _writer(
        self, path: Path, size: tuple[int, int], fps: Fraction, music: Music | None, start: float
    ) -> Writer:
        if self.suffix in _PICTURES:
            return PictureWriter(path, size, _PICTURES[self.suffix])
        if self.suffix == ".gif":
            from microcosm64.tools.film.gif import GifWriter

            return GifWriter(path, size, fps)
        from microcosm64.tools.film.soundtrack import Soundtrack
        from microcosm64.tools.film.video import VideoWriter

        soundtrack = Soundtrack(music, start) if music else None
        return VideoWriter(path, size, fps, self.suffix, self._crf, soundtrack)
