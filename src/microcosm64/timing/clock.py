"""Show time, which can be paused, moved and sped up."""

from collections.abc import Callable
from datetime import datetime
from time import perf_counter

from microcosm64 import checks

MIN_SPEED, MAX_SPEED = 1 / 8, 4.0


class WallClock:
    """The real time and date. The packer's rehearsal hands the player another."""

    def now(self) -> float:
        return perf_counter()

    def date(self) -> datetime:
        return datetime.now()


class Clock:
    """Runs from 0 to `duration`, then holds or, with `loop`, goes round. It starts paused."""

    def __init__(
        self, duration: float | None, loop: bool = False, now: Callable[[], float] | None = None
    ) -> None:
        self.duration, self.loop, self._now = duration, loop, now or perf_counter
        self.seeks = 0
        """How often it has been moved, so that a reader can tell a jump from a slow frame."""
        self._set(0.0, True, 1.0)

    @property
    def time(self) -> float:
        """Show time in seconds."""
        return self._in_range(self._set_to + self._elapsed())

    def seek(self, time: float) -> None:
        """Jump to a time. One outside the show stops at its edge, or goes round if it loops."""
        self.seeks += 1
        self._set(time, self._paused, self._speed)

    @property
    def paused(self) -> bool:
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._set(self.time, paused, self._speed)

    @property
    def speed(self) -> float:
        """Show seconds to a real second, from 1/8 to 4."""
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        checks.number("speed", speed, MIN_SPEED, MAX_SPEED)
        self._set(self.time, self._paused, speed)

    def close(self) -> None:
        """Let go of whatever keeps the time."""

    def _elapsed(self) -> float:
        return 0.0 if self._paused else (self._now() - self._set_at) * self._speed

    def _set(self, time: float, paused: bool, speed: float) -> None:
        self._set_to: float = self._in_range(time)
        self._paused: bool = paused
        self._speed: float = speed
        self._set_at: float = self._now()

    def _in_range(self, time: float) -> float:
        if self.duration is None:
            return max(time, 0.0)
        return time % self.duration if self.loop else min(max(time, 0.0), self.duration)
