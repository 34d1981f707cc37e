"""Scene 3: through the forest, over it, down to a leaf, and out on to the beach."""

from math import exp

import microcosm64 as mc

from ..common.procedural import SHARED, Procedural, facing
from ..common.stage import stage
from ..common.timing import bars_since, ease
from ..score import JUNGLE
from .animals import macaw
from .beach import Beach
from .forest import Forest
from .story import FLOCK, view

FOREST_SUN, FOREST_LIGHT = mc.Vec3(-0.35, 0.52, -0.78), mc.Vec3(3.6, 2.1, 0.65)
BEACH_SUN, BEACH_LIGHT = (-0.2, 0.12, -0.97), (2, 1, 0.4)
SETTING_SUN, SETTING_LIGHT = (-0.2, 0.03, -0.97), (0.8, 0.18, 0.06)
CROWNS = 12, 28
"""The heights between which the camera rises out of the forest's shade."""


class Jungle(mc.Scene):
    lines = 1620
    warm_up = 22, 51, 64, 85

    def load(self) -> None:
        self._forest, self._beach = Forest(), Beach()
        self._birds = Procedural("jungle/birds", macaw(), 9, cell_px=8)
        self._sky = mc.Environment("sky.glsl", intensity=0.85)

    def draw(self, frame: mc.Frame) -> None:
        story, post = JUNGLE.at(frame.show_time), frame.post
        stage.look(frame, view(story), 500, 0.25 * frame.pulse("footfall", 1.2))
        aloft = mc.smoothstep(*CROWNS, stage.eye.y)
        outside = max(ease(frame, "warning", -2.8, 0), aloft)
        self._light(frame, outside, aloft)
        glare = ease(frame, "forest", 0.9, -0.1)
        post.exposure, post.white = 1.4 - 0.45 * outside + 9 * glare, glare * glare
        post.fade, post.bloom = ease(frame, "fade", 1.03, 0), 0.07 - 0.06 * outside
        post.occlusion = 1 - outside

        heading = (mc.Vec3(*FLOCK.at(story + 1)) - FLOCK.at(story - 1)) * (1, 0.2, 1) - (1, 0, 0)
        props = [self._birds.prop(facing(FLOCK.at(story), heading, 0.7), False)]
        if bars_since(frame, "rex") < 3:
            props += self._forest.props(frame, story)
        if aloft or bars_since(frame, "glide") > 0:
            props += self._beach.props(frame, story)
        props.append(stage.motes(mc.Vec3(1, 0.7, 0.25) * (1 - outside), 9, 0.03))
        lamps = [stage.hero.lamp] if bars_since(frame, "surfacing") >= 0 else []
        stage.draw(frame, self._sky, props, *lamps)

    def _light(self, frame: mc.Frame, outside: float, aloft: float) -> None:
        """The sun sinks all through the act. Mist fills the forest, and dust the beast's beach."""
        fog, sun, sunset = stage.fog, stage.sun, ease(frame, "swash", 0, 10)
        dust = ease(frame, "rex", -1, 0.5) * ease(frame, "relief", 0.5, -1)
        maps = {name: SHARED[name] for name in ("sky_map", "tile_map")}
        self._sky.uniforms = maps | {"canopy": 1 - outside, "sunset": sunset}
        fog.density = mc.lerp(0.021, 0.0015 + 0.005 * aloft + 0.009 * dust, outside)
        fog.color, fog.absorption, fog.anisotropy = (1, 1, 1), (0, 0, 0), 0.7
        fog.height = 12 - 12 * outside + 21 * aloft
        fog.falloff = 6 + 4 * (outside - aloft) - 6 * dust
        stage.beams.gain = 0.13 - 0.07 * outside + 0.1 * dust
        direction = FOREST_SUN.lerp(BEACH_SUN, outside).lerp(SETTING_SUN, sunset)
        color = FOREST_LIGHT.lerp(BEACH_LIGHT, outside).lerp(SETTING_LIGHT, sunset)
        stage.light(direction, color)
        # The mist would dim a low sun, so the sun is as much brighter above it.
        depth = fog.density * (fog.height + fog.falloff) * (1 - 0.7 * aloft)
        sun.color = color * exp(depth / max(direction.y, 0.05))
        sun.radius, sun.shadow_reach, sun.gobo = 0.012, 36, None
