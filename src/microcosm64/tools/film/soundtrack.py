"""A film's sound: exact, and cut to its start and its length."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import cast

import av
import numpy as np

from microcosm64.audio.music import Music
from microcosm64.platform.sink import SAMPLE_RATE
from microcosm64.tools.film.output_formats import OutputFormat

_BLOCK_FRAMES = 8192


class Soundtrack:
    """Music from `start`. All that comes before is rendered too, for the sake of its tails."""

    def __init__(self, music: Music, start: float) -> None:
        self._pull, self._frames = music.stream(), 0
        for left in range(round(start * SAMPLE_RATE), 0, -_BLOCK_FRAMES):
            self._next(min(left, _BLOCK_FRAMES))

    def add_to(self, container: av.container.OutputContainer, codec: str) -> None:
        """Add a stream to a container, before anything is written to that."""
        self._container = container
        rate = 48000 if codec == "libopus" else SAMPLE_RATE  # Opus has no 44,100
        self._stream = cast(av.AudioStream, container.add_stream(codec, rate, layout="stereo"))
        if codec in ("aac", "libopus"):
            self._stream.bit_rate = 256_000

    def write_until(self, seconds: float | Fraction) -> None:
        while count := min(round(seconds * SAMPLE_RATE) - self._frames, _BLOCK_FRAMES):
            frame = av.AudioFrame.from_ndarray(self._next(count)[None], "flt", "stereo")
            frame.sample_rate, frame.time_base = SAMPLE_RATE, Fraction(1, SAMPLE_RATE)
            frame.pts = self._frames
            self._frames += count
            self._container.mux(self._stream.encode(frame))

    def finish(self) -> None:
        self._container.mux(self._stream.encode(None))

    def _next(self, frames: int) -> np.typing.NDArray[np.float32]:
        samples = np.zeros(2 * frames, np.float32)
        self._pull(samples.data)
        return np.nan_to_num(samples).clip(-1, 1)


def write_sound_file(
    music: Music, path: Path, format: OutputFormat, start: float, seconds: Iterable[float]
) -> None:
    """The file is written up to each of `seconds` in turn."""
    options = {"fflags": "+bitexact", **format.container_options}
    container = av.open(str(path), "w", format=format.container, container_options=options)
    try:
        soundtrack = Soundtrack(music, start)
        soundtrack.add_to(container, format.sound_codec)
        for until in seconds:
            soundtrack.write_until(until)
        soundtrack.finish()
        container.close()
    finally:
        with suppress(av.FFmpegError):  # an unfinished file is about to be thrown away
            container.close()
