"""Smooth curves through points."""

from collections.abc import Sequence

from microcosm64 import checks
from microcosm64.math.scalars import clamp
from microcosm64.math.vectors import Vec3

Point = Sequence[float]


def bezier(p0: Point, p1: Point, p2: Point, p3: Point, t: float) -> Vec3:
    """The cubic from `p0` to `p3`, which leaves towards `p1` and arrives from `p2`."""
    s = 1 - t
    return _blend((p0, p1, p2, p3), (s**3, 3 * s * s * t, 3 * s * t * t, t**3))


def catmull_rom(p0: Point, p1: Point, p2: Point, p3: Point, t: float) -> Vec3:
    """The piece from `p1` to `p2` of a curve through all four."""
    s = 1 - t
    before, after = -t * s * s / 2, -s * t * t / 2
    eased = t * t * (3 - 2 * t)
    return _blend((p0, p1, p2, p3), (before, 1 - eased - after, eased - before, after))


def _blend(points: Sequence[Point], weights: Sequence[float]) -> Vec3:
    for point in points:
        checks.vector("each point", point)
    a, b, c, d = weights
    return Vec3(*(a * p + b * q + c * r + d * s for p, q, r, s in zip(*points, strict=True)))


class Spline:
    """A Catmull-Rom path through `points`, which takes equally long between each pair."""

    def __init__(self, points: Sequence[Point], *, loop: bool = False) -> None:
        checks.whole("the number of points", len(points), 1, 10**6)
        for point in points:
            checks.vector("each of points", point)
        self.points, self.loop = [Vec3(*point) for point in points], loop

    def at(self, u: float) -> Vec3:
        """The point `u` of the way along. Outside 0 to 1, a loop goes round and a path stops."""
        count = len(self.points)
        whole, t = divmod(u * count if self.loop else clamp(u) * (count - 1), 1)
        indices = range(int(whole) - 1, int(whole) + 3)
        p0, p1, p2, p3 = (
            self.points[index % count if self.loop else min(max(index, 0), count - 1)]
            for index in indices
        )
        return catmull_rom(p0, p1, p2, p3, t)
