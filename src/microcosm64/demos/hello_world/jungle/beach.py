"""The beach, and the hero who comes ashore once the tyrannosaurus has gone."""

from math import cos, sin

import microcosm64 as mc

from ..common.procedural import Procedural
from ..common.stage import stage
from ..common.timing import bars_since, ease, hop, wobble
from .rex import Rex, last_print
from .story import HERO, LANDINGS, STEPS

SEA_LEVEL, HERO_RADIUS = -0.72, 0.42
BOULDER = -8.5, SEA_LEVEL, -70
"""The one that the surf breaks on."""
BARS_A_BREAKER = 3


class Beach:
    def __init__(self) -> None:
        mirror = mc.Mirror((0, SEA_LEVEL + 0.05, 0), scale=50)
        self._ground = Procedural("jungle/beach", (130, 220), cell_px=0, reflections=mirror)
        self._stacks = Procedural("jungle/stacks", (64, 96), 8, 8, 4)
        self._rex = Rex()
        self._spray, self._surf = (
            Procedural("jungle/spray", (1, 1), 900, blend="add", unlit=True) for _ in range(2)
        )

    def props(self, frame: mc.Frame, story: float) -> list[mc.Prop]:
        (steps,), tide = STEPS.at(frame.show_time), frame.bar / BARS_A_BREAKER
        landed_s = min(frame.since("hop"), frame.since("splash"), 9)
        x, y, z, yaw = HERO.at(story)
        if bars_since(frame, "surfacing") < 0:
            actor = self._rex.pose(frame, steps)
            burst, age = (*last_print(steps), 1.3), frame.since("footfall")
        else:
            actor = self._hero(frame, mc.Vec3(x, y, z), yaw, landed_s)
            burst, age = (x, SEA_LEVEL, z, 1), frame.since("splash")
        return [
            actor,
            self._stacks.prop(shadow=False),
            self._ground.prop(shadow=False, steps=steps, tide=tide, hero=(x, y > -1, z, landed_s)),
            self._surf.prop(burst=(*BOULDER, 2.4), age=2 * tide % 1),
            self._spray.prop(burst=burst, age=min(age, 1)),
        ]

    def _hero(self, frame: mc.Frame, place: mc.Vec3, yaw: float, landed_s: float) -> mc.Prop:
        time = frame.show_time
        _, phase, length_s = hop(LANDINGS, time)
        height = 2.2 * length_s * phase * (1 - phase) * (length_s < 2)
        waving = ease(frame, "wave", -0.15, 0.15) * ease(frame, "wave", 1.9, 1.6)
        squash = wobble(landed_s) + 0.03 * sin(time * 3)
        grown, flap = mc.ease.out_back(bars_since(frame, "ashore") * 2 - 0.6), 2 * height - squash
        grown *= 1 - 0.7 * ease(frame, "cadence", 0, 1)
        frame.post.focus = stage.eye.distance(place)
        return stage.hero.prop(
            place + mc.Vec3(0, height + 0.03 - 0.3 * squash, 0),  # its base stays down
            (sin(yaw), 0.05, cos(yaw)),
            HERO_RADIUS,
            squash,
            arms=(grown, flap - 0.2 + waving * (0.9 + 0.4 * sin(time * 13)), flap - 0.2),
            gaze=(0.6 * sin(time * 0.9) * (1 - waving), 0.1),
            joy=1,
        )
