"""What a show plays, whether it is synthesised or recorded."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from microcosm64.platform.sink import Samples, Sink
from microcosm64.timing.clock import Clock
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

    def _clock(self, duration: float | None, loop: bool, sink: Sink | None) -> Clock:
        # Asked of the music, so that a show with none brings no sound code into a packed file.
        from microcosm64.audio.clock import MusicClock

        return MusicClock(self, duration, loop, sink)
