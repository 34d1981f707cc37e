"""One rule of growth, for the trees and for the staghorn coral."""

from collections.abc import Iterator

import microcosm64 as mc


def branches(
    chance: mc.Rng, start: mc.Vec3, way: mc.Vec3, radius: float, forks: int, reach: float
) -> Iterator[tuple[float, ...]]:
    """The cones of a crooked limb that forks in three, that many times over."""
    for _ in range(2):
        way = (way.normalized() + chance.direction() * 0.3 + (0, 0.15, 0)) * radius**0.6 * reach
        yield mc.sculpt.cone(start, radius, start + way, radius * 0.85, 0, radius * 0.3)
        start, radius = start + way, radius * 0.85
    for _ in range(3 * (forks > 0)):
        aside = way.cross(chance.direction()).normalized()
        yield from branches(chance, start, way.normalized() + aside, radius * 0.8, forks - 1, reach)
