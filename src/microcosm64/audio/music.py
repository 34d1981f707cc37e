"""What a show plays, whether it is synthesised or recorded."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from microcosm64 import checks
from microcosm64.platform.sink import SAMPLE_RATE, Samples
from microcosm64.timing.score import Score

MAX_MUSIC_S = 7200.0

Callback = Callable[[Samples], object]
"""Fills a buffer with the next samples."""


class Music(ABC):
    """44,100 stereo frames a second. Subclass it to play a source of your own."""

    duration: float
    score: Score | None = None

    @abstractmethod
    def stream(self, start: float = 0.0) -> Callback:
        """The samples from `start` seconds on, without end. Only those from 0 need be exact."""


class Recording(Music):
    """Decoded samples, followed by silence."""

    def __init__(self, samples: bytes | bytearray) -> None:
        self._samples = memoryview(samples)
        self.duration = len(samples) / 8 / SAMPLE_RATE

    def stream(self, start: float = 0.0) -> Callback:
        checks.number("start", start, 0, 2 * MAX_MUSIC_S)
        left = self._samples[8 * round(start * SAMPLE_RATE) :]

        def pull(block: Samples) -> None:
            nonlocal left
            out = memoryview(block).cast("B")
            out[:], left = bytes(left[: len(out)]).ljust(len(out), b"\0"), left[len(out) :]

        return pull
