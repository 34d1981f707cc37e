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

Frames = np.typing.NDArray[np.float32]
_BLOCK_FRAMES = 8192


def audio_frame(samples: Frames, first: int) -> av.AudioFrame:
    """Stereo frames, of which the first has that number."""
    frame = av.AudioFrame.from_ndarray(
        np.ascontiguousarray(samples).reshape(1, -1), "flt", "stereo"
    )
    frame.sample_rate, frame.time_base, frame.pts = SAMPLE_RATE, Fraction(1, SAMPLE_RATE), first
    return frame


class Soundtrack:
    """Music from `start`. All that comes before is rendered too, for the sake of its tails."""

    def __init__(self, music: Music, start: float) -> None:
        self._pull, self._frames = music.stream(), 0
        for left in range(round(start * SAMPLE_RATE), 0, -_BLOCK_FRAMES):
            self._next(min(left, _BLOCK_FRAMES))

    def add_to(self, container: av.container.OutputContainer, codec: str, bits: int = 16) -> None:
        """Add a stream to a container, before anything is written to that."""
        self._container = container
        rate = 48000 if codec == "libopus" else SAMPLE_RATE  # Opus has no 44,100
        self._stream = cast(av.AudioStream, container.add_stream(codec, rate, layout="stereo"))
        if codec in ("aac", "libopus", "libmp3lame"):
            self._stream.bit_rate = 256_000
        elif codec == "flac" and bits > 16:
            self._stream.format = "s32"  # of which it keeps 24

    def write_until(self, seconds: float | Fraction) -> None:
        while count := min(round(seconds * SAMPLE_RATE) - self._frames, _BLOCK_FRAMES):
            frame = audio_frame(self._next(count), self._frames)
            self._frames += count
            self._container.mux(self._stream.encode(frame))

    def finish(self) -> None:
        self._container.mux(self._stream.encode(None))

    def _next(self, frames: int) -> Frames:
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
        soundtrack.add_to(container, format.sound_codec, format.bits[0])
        for until in seconds:
            soundtrack.write_until(until)
        soundtrack.finish()
        container.close()
    finally:
        with suppress(av.FFmpegError):  # an unfinished file is about to be thrown away
            container.close()
