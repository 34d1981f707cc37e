"""What a knob can follow smoothly: a curve through points, or a wave that keeps to the tempo."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from math import cos, inf, tau
from typing import Any

from microcosm64 import checks
from microcosm64.audio.music import MAX_MUSIC_S
from microcosm64.errors import ArgumentError, brief
from microcosm64.math.random import hash_float
from microcosm64.math.scalars import lerp, smoothstep
from microcosm64.timing.score import Score

Leg = tuple[float, float, Any, Any]
"""A stretch of a knob's course: its start and its end in seconds, and its value at each."""

_EDGE_S = 0.004
"""How long a wave takes over what would be a jump, so that it does not click."""


class Modulation:
    def _values(self) -> list[Any]:
        """It never leaves their range."""
        raise NotImplementedError

    def _legs(self, score: Score | None) -> list[Leg]:
        raise NotImplementedError


class Curve(Modulation):
    """A knob's course through points, which it joins as a ramp would. It holds at both ends.

    `{"intro": 200, ("drop", -1): 8000}` goes by moments in the score, and `[(0, 200), (7.5, 8000)]`
    by seconds.
    """

    def __init__(self, points: Mapping[Any, float] | Iterable[tuple[float, float]]) -> None:
        checks.kind("a curve's points", points, Iterable)
        self._has_moments = isinstance(points, Mapping)
        self._points = [*(points.items() if isinstance(points, Mapping) else points)]
        if __debug__:
            self._check()

    def _values(self) -> list[Any]:
        return [value for _, value in self._points]

    def _legs(self, score: Score | None) -> list[Leg]:
        if self._has_moments and not score:
            raise ArgumentError("a curve by moments needs a score: or else list (seconds, value)")
        points = [(score.time(t) if score and self._has_moments else t, v) for t, v in self._points]
        points.sort(key=lambda point: point[0])
        points.insert(0, (-1, points[0][1]))
        return [(start, end, first, last) for (start, first), (end, last) in pairwise(points)]

    def _check(self) -> None:
        checks.whole("the number of a curve's points", len(self._points), 1, 10**6)
        for point in [] if self._has_moments else self._points:
            if not isinstance(point, tuple | list) or len(point) != 2:
                raise ArgumentError(f"a curve's point is (seconds, value), not {brief(point)}")
            checks.number("the time of a curve's point", point[0], 0, MAX_MUSIC_S)


class Lfo(Modulation):
    """A wave from `low` up to `high` and back, once in so many `beats`, counted from bar 0.

    `shape` is "sine", "triangle", "saw", "square" or "random". `phase` is the share of a cycle by
    which it is ahead. `low` may be the greater, which turns the wave upside down.
    """

    def __init__(
        self, low: float, high: float, beats: float = 4, *, shape: str = "sine", phase: float = 0
    ) -> None:
        checks.number("an LFO's beats", beats, 1 / 16, 10**4)
        checks.choice("an LFO's shape", shape, "sine triangle saw square random".split())
        checks.number("an LFO's phase", phase, -1, 1)
        self._low, self._high, self._beats = low, high, beats
        self._shape, self._phase = shape, phase

    def _values(self) -> list[Any]:
        return [self._low, self._high]

    def _legs(self, score: Score | None) -> list[Leg]:
        if not score:
            raise ArgumentError("an LFO keeps to the tempo, and so needs a score")
        return [(-1, inf, self, self)]

    def _share(self, time: float, beat_s: float) -> float:
        """How far it is from low to high."""
        period_s = self._beats * beat_s
        cycle, phase = divmod(time / period_s + self._phase, 1)
        edge = min(_EDGE_S / period_s, 0.25)
        ending = smoothstep(1 - edge, 1, phase)  # a jump is over by the beat
        if self._shape == "sine":
            return 0.5 - 0.5 * cos(tau * phase)
        if self._shape == "triangle":
            return 1 - abs(2 * phase - 1)
        if self._shape == "saw":
            return phase * (1 - ending)
        if self._shape == "square":
            return smoothstep(0.5 - edge, 0.5, phase) - ending
        return lerp(hash_float(int(cycle)), hash_float(int(cycle) + 1), ending)
