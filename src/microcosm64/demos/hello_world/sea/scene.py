"""Scene 2: from orbit, through the swell and the deep, to the reef."""

from math import exp, sin

import microcosm64 as mc

from ..common.branches import branches
from ..common.procedural import SHARED, Procedural, facing
from ..common.stage import stage
from ..common.timing import bars_since, ease
from ..score import SEA
from . import animals
from .anglerfish import Anglerfish
from .jellies import Jellies
from .story import HERO, SURFACE, WHALE, view

SUN = mc.Vec3(0.3, 0.72, -0.62)
SHALLOW_SUN, DEEP_SUN = mc.Vec3(5, 2.1, 1.15), (0.02, 0.05, 0.12)
"""Its colours above the water, which takes most of the red on the way down."""
SHALLOW_WATER, DEEP_WATER = mc.Vec3(0.1, 0.62, 1), (0.5, 0.45, 1)
BREACH_BARS, HERO_RADIUS, WHALE_SIZE = 0.175, 0.32, 1.8
BEHIND = mc.DrawState(depth_write=True)


class Sea(mc.Scene):
    lines = 1620
    warm_up = 19.5, 42, 57, 70

    def load(self) -> None:
        self._planet = mc.Program("planet.frag")
        self._water = mc.Environment("water.glsl", uniforms={"glow": SUN, "sea_level": SURFACE})
        self._caustics = mc.Caustics(18)
        staghorn = branches(mc.Rng(2), mc.Vec3(0, -0.5, 0), mc.Vec3(0, 1, 0), 0.16, 4, 0.8)
        self._seabed = Procedural("sea/seabed", (32, 32), 70, 70, 0)
        self._weed = Procedural("sea/weed", (2, 12), 7000, 8, cutout=0.5, two_sided=True)
        self._land = [
            Procedural("sea/rocks", (80, 128), 48, 8, 12),
            Procedural(
                "sea/staghorn", mc.sculpt.mesh(0.032, *staghorn, mirrored=False), 1100, 4, 20
            ),
            Procedural("sea/thickets", (1, 1), 12000, cutout=0.5, two_sided=True),
        ]
        self._wake = Procedural("sea/wake", (1, 1), 300, blend="add", unlit=True)
        self._crabs = Procedural("sea/crab", animals.crab(), 6)
        self._fish = Procedural("sea/fish", (8, 12), 2400, cell_px=3)
        self._whale = Procedural("sea/whale", animals.whale(), cell_px=4)
        self._predator, self._jellies = Anglerfish(), Jellies()

    def draw(self, frame: mc.Frame) -> None:
        story, breach = SEA.at(frame.show_time), bars_since(frame, "breach") / BREACH_BARS
        camera = view(story)
        jolt = 0.25 * exp(-abs(bars_since(frame, "near_miss")) * 5)
        bank = 0.45 * ease(frame, "space", 0, 1.5) * ease(frame, "clouds", 1, -3)
        stage.look(frame, camera, 120 + 9 * max(camera[2] - 20, 0), jolt, bank)
        if breach > 0:
            self._draw_below(frame, story)
        if breach < 1:
            frame.post.motion_blur = 0.002
            frame.target.uniforms |= SHARED
            self._planet.draw(
                frame.target,
                BEHIND,
                sea_level=SURFACE,
                dawn=ease(frame, "space", 0, 1.2),
                waterline=1.3 * breach - 0.15,
            )
        burn = ease(frame, "white_out", 0, 1.29)
        frame.post.exposure, frame.post.white = 1.1 + 9 * burn * burn, burn**3

    def _light(self, frame: mc.Frame, gloom: float) -> None:
        """The look evolves: the murk clears, and the even light gathers into caustics."""
        fog, sun, clear = stage.fog, stage.sun, ease(frame, "breach", 1, 6)
        stage.light(SUN, SHALLOW_SUN.lerp(DEEP_SUN, gloom**0.5))
        sun.radius, sun.shadow_reach, sun.gobo = 0.02, 36, self._caustics
        self._caustics.focus = (0.7 + 0.3 * clear) * (1 - 0.7 * gloom)
        self._water.intensity = 0.8 - 0.55 * gloom
        fog.density, fog.absorption = 0.028 - 0.006 * clear, (0.028, 0.005, 0)
        fog.color = SHALLOW_WATER.lerp(DEEP_WATER, gloom)
        fog.height, fog.falloff, fog.anisotropy = SURFACE, 0, 0.7
        frame.post.occlusion, stage.beams.gain = clear, 0.42 * ease(frame, "breach", 0, BREACH_BARS)

    def _draw_below(self, frame: mc.Frame, story: float) -> None:
        gloom = ease(frame, "peak", 0, 3) * ease(frame, "eyes", 0, -1.2)
        self._light(frame, gloom)
        here = mc.Vec3(*HERO.at(story))
        frame.post.focus = stage.eye.distance(here)
        bubbles = ease(frame, "breach", 2.5, 0.3) + 0.02 * (1 - gloom)
        props = [
            self._hero(frame, story, here),
            self._wake.prop(wake=[HERO.at(story - 0.25 * n) for n in range(12)]),
            self._fish.prop(hero=here),
        ]
        lamps = [stage.hero.lamp]
        if bars_since(frame, "predator") < 0:
            whale = facing(WHALE.at(story), (-1, 0.2, 0.35), WHALE_SIZE)
            props += self._whale.prop(whale), self._crabs.prop()
        glowing = []
        if glow := ease(frame, "peak", 1.5, 3) * ease(frame, "predator", -0.2, -1.2):
            glowing.append(self._jellies.pose(story, glow))
        if glow := ease(frame, "predator", -1, 0) * ease(frame, "eyes", 1.5, 0):
            glowing.append(self._predator.pose(frame, story, glow))
        for its_props, its_lamps in glowing:
            props += its_props
            lamps += its_lamps
        props += (
            *(each.prop() for each in self._land),
            self._weed.prop(shadow=False),
            self._seabed.prop(shadow=False),
            stage.motes((0.2, 0.45, 0.6), 10, 0.1, bubbles),
        )
        stage.draw(frame, self._water, props, *lamps)

    def _hero(self, frame: mc.Frame, story: float, here: mc.Vec3) -> mc.Prop:
        grown = mc.ease.out_back(bars_since(frame, "eyes") * 1.6 - 2.1)
        # It shrinks from the predator, and then stretches out to flee.
        flinch = ease(frame, "near_miss", -1, -0.1) - 2 * ease(frame, "near_miss", -0.05, 0.1)
        flinch *= ease(frame, "eyes", 0, -1)
        return stage.hero.prop(
            here + mc.shake(frame.show_time, 0.03 * abs(flinch)),
            (stage.eye - here).normalized() + mc.Vec3(0.8 * sin(story * 0.4 + 0.5), 0.05, 0),
            HERO_RADIUS,
            0.1 * sin(story * 3) + 0.35 * flinch + 0.2 * sin(grown * 9) * (1 - grown),
            grown,
            gaze=(sin(story * 0.4 + 1), 0.6),
            joy=ease(frame, "eyes", 2.5, 3.5),
        )
