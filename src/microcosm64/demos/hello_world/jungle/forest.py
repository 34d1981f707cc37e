"""The forest, its birds and its ladybug."""

from math import cos, sin

import microcosm64 as mc

from ..common.branches import branches
from ..common.procedural import Procedural, facing
from ..common.stage import stage
from ..common.timing import bars_since, ease
from . import animals
from .story import LADYBUG

TREES, LADYBUG_SIZE = 100, 0.04


def _tree() -> tuple[mc.GpuMesh, list[tuple[float, ...]]]:
    """Its sculpture, and where its 27 twigs end."""
    chance, cone = mc.Rng(7), mc.sculpt.cone
    limbs = [*branches(chance, mc.Vec3(0, 10, 0), mc.Vec3(0, 1, 0), 0.62, 3, 2.2)]
    parts = [cone((0, 0, 0), 0.95, (0, 10, 0), 0.62), *limbs]
    # Each buttress is a thin wall that curves down from the trunk and snakes away over the ground.
    for root in range(7):
        twist, reach = chance.uniform(-0.2, 0.2), chance.uniform(0.35, 0.6)
        path = [
            (
                (0.6 + reach * n) * cos(root * 0.9 + twist * n + 0.1 * sin(n * 2)),
                4.2 * 0.55**n - 0.13 * n,
                (0.6 + reach * n) * sin(root * 0.9 + twist * n + 0.1 * sin(n * 2)),
            )
            for n in range(8)
        ]
        for n in range(7):
            parts.append(
                cone(
                    path[n], 0.3 - 0.025 * n, path[n + 1], 0.28 - 0.025 * n, 0, 0.3, (0.8, 3.4, 0.8)
                )
            )
    tips = [limb[4:7] for limb in sorted(limbs, key=lambda limb: limb[7])[:27]]
    return mc.sculpt.mesh(0.11, *parts, mirrored=False), tips


class Forest:
    def __init__(self) -> None:
        tree, self._tips = _tree()
        self._still = [
            Procedural("jungle/trees", tree, TREES, 3, 56),
            Procedural("jungle/big_leaf", (32, 64), 7, two_sided=True),
            Procedural("jungle/ferns", (2, 10), 14000, 8, 30, cutout=0.5, two_sided=True),
            Procedural("jungle/floor", (60, 120), cell_px=0),
        ]
        self._crowns = Procedural(
            "jungle/crowns", (1, 1), TREES * 31 * 7, cutout=0.5, two_sided=True
        )
        self._dew = Procedural("jungle/dew", (24, 16), 170, cell_px=4, transmission=1, ior=1.33)
        self._ladybug = Procedural("jungle/ladybug", animals.ladybug(), cell_px=4)
        self._cases = Procedural("jungle/wing_cases", (40, 48), 2, cell_px=4, two_sided=True)
        self._wings = Procedural("jungle/wings", (1, 16), 6, cell_px=0, cutout=0.5, two_sided=True)

    def props(self, frame: mc.Frame, story: float) -> list[mc.Prop]:
        opened, flying = ease(frame, "take_off", 0, 0.6), ease(frame, "take_off", 0.7, 1.1)
        x, y, z, yaw = LADYBUG.at(story)
        place = mc.Vec3(0.15, 0.55, -0.5) * max(bars_since(frame, "warning") + 2, 0) ** 2 + (
            x,
            y - 0.003,
            z,
        )
        pitch = 0.3 * flying - 0.5 * x * (1 - flying)
        body = facing(place, (sin(yaw), pitch, cos(yaw)), LADYBUG_SIZE)
        frame.post.focus = (stage.eye.distance(place) - LADYBUG_SIZE / 2) * (
            bars_since(frame, "descent") > 2
        )
        return [
            self._ladybug.prop(body, walked=x / LADYBUG_SIZE / 0.9, flying=flying),
            self._cases.prop(body, opened=opened),
            self._wings.prop(body, opened=opened),
            self._dew.prop(),
            *(each.prop() for each in self._still),
            self._crowns.prop(tips=self._tips),
        ]
