"""The hero: a drop of blue jelly round the glowing seed from the bang."""

from collections.abc import Sequence
from math import exp, sin
from typing import Any

import microcosm64 as mc

from .procedural import SHARED, Procedural, facing

GLOW = mc.Vec3(0.35, 0.8, 1.3)


class Hero:
    def __init__(self) -> None:
        # A coarser hull would cut off its arms.
        self._jelly = Procedural(
            "common/hero",
            (12, 8),
            cell_px=0,
            surface="../common/hero.glsl",
            marched=True,
            transmission=1,
        )
        self.lamp = mc.PointLight((0, 0, 0), GLOW, reach=6)
        """Its own light on what is near it. It follows the last `prop`."""

    def prop(
        self,
        place: Sequence[float],
        ahead: Sequence[float],
        radius: float,
        squash: float,
        eyes: float = 1,
        wink: float = 0,
        **pose: Any,
    ) -> mc.Prop:
        """A negative `squash` stretches it. hero.glsl lists the rest of a pose."""
        width = radius * exp(squash / 2)
        body = facing(place, ahead, (width, radius * exp(-squash), width))
        body @= mc.Mat4.rotation((0, 0, 1), 0.18 * sin(SHARED["clock"] * 1.62))
        self.lamp.position, self.lamp.radius = place, radius * 1.5
        self.lamp.color, self.lamp.reach = GLOW * radius * radius, radius * 9
        blink = mc.smoothstep(0.993, 1, sin(SHARED["clock"] * 1.9))
        return self._jelly.prop(body, body=body, eyes=eyes, lids=(blink, max(blink, wink)), **pose)
