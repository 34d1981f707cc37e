"""The predator. Its sculpture faces +z, and only the half at +x is given."""

from math import cos, sin

import microcosm64 as mc

from ..common.procedural import Procedural, facing
from ..common.stage import stage
from ..common.timing import ease
from .story import PREDATOR

cone, ellipsoid = mc.sculpt.cone, mc.sculpt.ellipsoid
JAW, ROD, TOOTH = 1, 2, 16
"""Its bones. A tooth has its jaw's number too."""
LURE, SIZE = (0, 0.85, 2.3), 2.1
LURE_LIGHT, WAKE_LIGHT = mc.Vec3(16, 8, 2), mc.Vec3(0, 130, 150)


def _sculpture() -> mc.GpuMesh:
    parts = [
        ellipsoid((0, 0.15, 0.3), (0.75, 0.85, 1)),
        cone((0, 0, -0.2), 0.7, (0, 0.1, -2), 0.12, 0, 0.3, (0.6, 1, 1)),
        cone((0.55, -0.35, 0.1), 0.25, (0.2, -0.85, 1.35), 0.2, JAW, 0.15),
        ellipsoid((0, -0.8, 0.7), (0.6, 0.3, 0.8), JAW, 0.2),
        ellipsoid((0, -0.25, 1.15), (0.7, 0.48, 1.1), 0, -0.1),
        ellipsoid((0.6, 0.5, 0.85), (0.22, 0.17, 0.25), 0, -0.12),
        ellipsoid((0.42, 0.47, 0.78), (0.14, 0.14, 0.14), 0, 0.02),
        cone((0.15, 0.55, 1.12), 0.07, (0.6, 0.75, 0.6), 0.07, 0, 0.15),
        ellipsoid(LURE, (0.07, 0.1, 0.07), ROD),
    ]
    rod = [(0, 0.85 + 0.7 * sin(n * 0.28), 1.45 - 0.85 * cos(n * 0.28)) for n in range(12)]
    for n in range(11):
        x, z = sin(0.08 + n * 0.14), cos(0.08 + n * 0.14)
        long = (0.45 + 0.15 * sin(n * 2.4)) * (1 - 0.05 * n)
        parts += (
            cone(rod[n], 0.04 - 0.002 * n, rod[n + 1], 0.04 - 0.002 * n, ROD, 0.01),
            cone(
                (0, 0.85 - 0.07 * n, 0.2 - 0.2 * n),
                0.06,
                (0, 1.2 - 0.1 * n + long, -0.4 - 0.2 * n),
                0.012,
            ),
            cone(
                (0, 0.1, -1.9),
                0.07,
                (0, 0.15 * n - 0.6, -2.7 - 0.3 * sin(n * 0.3)),
                0.012,
                0,
                0.08,
                (0.5, 1, 1),
            ),
            cone((0.2, -0.9, 0.1 * n), 0.03, (0.3, -1.1 - long, 0.1 * n - 0.4), 0.01, JAW, 0.05),
            cone(
                (0.65, -0.2, -0.1), 0.04, (1.2, -0.8 + 0.1 * n, -0.9 + 0.5 * z * z), 0.012, 0, 0.05
            ),
        )
        # Each tooth leans out from its gum, and then hooks back in.
        upper = mc.Vec3(0.62 * x, 0.2, 0.35 + 0.88 * z)
        lower = mc.Vec3(0.62 * x, -0.5 - 0.25 * z, 0.4 + 1.1 * z)
        for bone, root, up in (0, upper, -0.65), (JAW, lower, 1.1):
            curve = [
                root
                + mc.Vec3(x * sin(s * 0.55), up * s, z * sin(s * 0.55)) * (0.2, 0.25, 0.2) * long
                for s in range(5)
            ]
            for s in range(4):
                thick = 0.03 - 0.006 * s
                parts.append(
                    cone(
                        curve[s],
                        thick,
                        curve[s + 1],
                        thick - 0.006,
                        TOOTH + bone,
                        0.003 + 0.05 * (s < 1),
                    )
                )
    return mc.sculpt.mesh(0.017, *parts)


class Anglerfish:
    def __init__(self) -> None:
        self._fish = Procedural("sea/anglerfish", _sculpture(), cell_px=4)

    def pose(
        self, frame: mc.Frame, story: float, glow: float
    ) -> tuple[list[mc.Prop], list[mc.PointLight]]:
        heading = mc.Vec3(0, 0, 1e-3) + PREDATOR.at(story + 0.4) - PREDATOR.at(story - 0.4)
        body = facing(PREDATOR.at(story), heading, SIZE)
        # The jaws breathe, gape for the strike, and snap shut on nothing.
        gape = 0.5 * ease(frame, "near_miss", -0.8, -0.15)
        gape -= 0.8 * ease(frame, "near_miss", -0.04, 0.03)
        gape = gape * ease(frame, "near_miss", 0.6, 0.2) + 0.07 * sin(story * 2)
        # The water that it stirs glows behind it, and so shows its outline.
        behind = stage.eye.lerp(PREDATOR.at(story), 2.1) + mc.Vec3(0, 2, 0)
        return [self._fish.prop(body, gape=gape)], [
            mc.PointLight(body.point(LURE), LURE_LIGHT * glow, reach=12),
            mc.PointLight(behind, WAKE_LIGHT * glow, radius=3, reach=16),
        ]
