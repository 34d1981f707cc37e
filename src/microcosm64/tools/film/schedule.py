"""The times of a film's frames, and its chunks."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.show.show import Show
from microcosm64.timing.span import MAX_TIME_S
from microcosm64.tools.option_values import Time, parse_duration, parse_time

ENDLESS_FILM_S = 10.0
"""How much of an endless show is filmed, unless more or less is asked for."""
CHUNK_FRAMES = 120
PRE_ROLL_FRAMES = 12
"""By then the TAA weighs a new frame about as it does ever after."""


@dataclass(frozen=True)
class FrameSchedule:
    """Frame n is at start + n / fps."""

    start: float
    fps: Fraction
    count: int

    @classmethod
    def of(
        cls, show: Show, fps: Fraction, start: Time, duration: Time | None, frames: int | None
    ) -> FrameSchedule:
        """The frames from `start` that come before the end, so that a loop closes."""
        start_s = parse_time("start", start, show)
        left_s = show.duration - start_s if show.duration else ENDLESS_FILM_S
        if frames is None:
            frames = _frames_in(left_s if duration is None else parse_duration(duration, show), fps)
        elif duration is not None:
            raise ArgumentError("give duration or frames, not both")
        checks.whole("frames", frames, 1, math.ceil(MAX_TIME_S * fps))
        if show.duration and frames > _frames_in(left_s, fps):
            raise ArgumentError(
                f"{frames} frames from {start_s:g} s run past the show's end at {show.duration:g} s"
            )
        return cls(start_s, fps, frames)

    def chunks(self) -> Iterator[range]:
        """Each one's frames. They are the same however many workers there are."""
        for first in range(0, self.count, CHUNK_FRAMES):
            yield range(first, min(first + CHUNK_FRAMES, self.count))

    def times(self, frames: range) -> Iterator[float]:
        # Summed exactly and rounded once, so that a frame which falls on a cut is on its far side.
        start = Fraction(str(self.start))
        return (float(start + number / self.fps) for number in frames)

    def pre_roll(self, frames: range) -> list[float]:
        """The times that are drawn unseen before a chunk."""
        before = range(frames.start - PRE_ROLL_FRAMES, frames.start)
        return [time for time in self.times(before) if time >= 0]


def _frames_in(seconds: float, fps: Fraction) -> int:
    return max(1, math.ceil(seconds * fps - 1e-6))  # 0.1 s at 30 fps is 3 frames, not a hair more
