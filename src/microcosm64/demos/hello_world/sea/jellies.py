"""The moon jellies, of which the nearest are the deep's lamps."""

from math import cos, sin

import microcosm64 as mc

from ..common.procedural import SHARED, Procedural

COUNT, STRANDS = 64, 16
NEAREST = (3.4, -1.4, -60, 1.9), (-4.6, -3.6, -60, 1.4), (-3.4, -1, -53, 0.7)
"""Their places and sizes."""
LIGHT = mc.Vec3(5, 4, 14)


class Jellies:
    def __init__(self) -> None:
        self._bells, self._strands = (
            Procedural("sea/jellies", grid, COUNT * parts, blend="add", unlit=True, two_sided=True)
            for grid, parts in (((72, 16), 1), ((1, 56), STRANDS))
        )
        self._sites, chance = [mc.Vec4(*each) for each in NEAREST], mc.Rng(5)
        while len(self._sites) < COUNT:
            # The rest rise in a loose spiral.
            turn = len(self._sites) * 0.2
            place = chance.direction() * 2.2 + (9 * sin(turn), 1.9 * turn - 13, 6 * cos(turn) - 71)
            self._sites.append(mc.Vec4(*place, 0.25 + 0.9 * chance.uniform() ** 3))

    def pose(self, story: float, glow: float) -> tuple[list[mc.Prop], list[mc.PointLight]]:
        sites = [each + mc.Vec4(0, 0.08 * (story - 45), 0, 0) for each in self._sites]
        pulsing = glow * (1 + SHARED["pulse"] / 2)
        return [
            self._bells.prop(jellies=sites, glow=pulsing),
            self._strands.prop(jellies=sites, glow=pulsing, strands=STRANDS),
        ], [
            mc.PointLight(each[:3], LIGHT * glow * each[3], radius=0.8, reach=14)
            for each in sites[: len(NEAREST)]
        ]
