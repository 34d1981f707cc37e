"""Moves for cameras and actors."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from math import sin

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.math.scalars import clamp
from microcosm64.math.vectors import Vec3


class Rail:
    """Any number of values through keys of (time, value, value, ...), with no jolt at a key.

    It eases out of the first key and into the last. No value overshoots its keys, so one that is
    the same in two keys holds still between them (Fritsch and Butland's monotone cubic).
    """

    def __init__(self, *keys: Sequence[float]) -> None:
        if __debug__:
            checks.whole("the number of keys", len(keys), 2, 10**6)
            for key in keys:
                checks.vector("each key, like the first,", key, len(keys[0]))
            if any(later[0] <= earlier[0] for earlier, later in pairwise(keys)):
                raise ArgumentError("each key's time must be later than the last one's")
        self._keys, self._times = keys, [key[0] for key in keys]
        rest = [0.0] * len(keys[0])
        chords = [
            [(b - a) / (later[0] - earlier[0]) for a, b in zip(earlier, later, strict=True)]
            for earlier, later in pairwise(keys)
        ]
        self._slopes = [
            [2 * a * b / (a + b) if a * b > 0 else 0.0 for a, b in zip(before, after, strict=True)]
            for before, after in pairwise([rest, *chords, rest])
        ]

    def at(self, time: float) -> list[float]:
        index = bisect_right(self._times, time, 1, len(self._times) - 1)
        start, end = self._times[index - 1 : index + 1]
        t = clamp((time - start) / (end - start))
        bulge = t * (1 - t) * (end - start)
        ends = *self._keys[index - 1 : index + 1], *self._slopes[index - 1 : index + 1]
        return [
            a + (b - a) * t * t * (3 - 2 * t) + bulge * (leaving * (1 - t) - arriving * t)
            for a, b, leaving, arriving in zip(*ends, strict=True)
        ][1:]


def shake(time: float, amount: float = 1.0) -> Vec3:
    """An offset for a camera, of up to `amount` along each axis, that trembles at about 7 Hz."""
    return Vec3(*(sin(time * rate) * sin(time * rate * 0.37 + 1) * amount for rate in (37, 47, 41)))
