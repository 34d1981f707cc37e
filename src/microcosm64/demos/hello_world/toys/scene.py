"""Scene 1: the seed, its bang, the toys' formations, the title, and the collapse."""

from math import exp, sin, tau

import microcosm64 as mc

from ..common.procedural import SHARED, UNMOVED, Procedural, facing
from ..common.stage import stage
from ..common.timing import bars_since, ease
from ..score import SCORE, TOYS
from . import sim
from .city import City
from .letters import word
from .story import CAMERA, HERO

BANG = TOYS.at(SCORE.time("bang"))
SEED, SEED_LIGHT = mc.Vec3(0, sim.SEED_HEIGHT, 0), mc.Vec3(2.5, 1.1, 0.5)
LOGO_PLACE = mc.Mat4.translation((-8.6, 0, 2))
SHOCK_SPEED, HERO_RADIUS = 17, 0.85


class Toys(mc.Scene):
    lines = 2160
    warm_up = 18, 36, 50

    def load(self) -> None:
        stage.bake()
        self.city = City()
        self._state = sim.at_the_bang()
        self._sim = mc.Replay(self._state, lambda age: sim.step(self._state, age), sim.RATE)
        self._bodies = mc.Texture((2 * sim.BODIES, 1), "rgba32f", filter="nearest")
        self._solid, self._glass = (
            Procedural("toys/toys", (60, 40), sim.BODIES, 6, 1.5, transmission=clear)
            for clear in (0, 1)
        )
        self._cage = Procedural("toys/rings", (720, 16), 6, cell_px=0.5)
        self._galaxy = Procedural("toys/galaxy", (1, 1), 9000, blend="add", unlit=True)
        self._logo = Procedural("toys/letters", word("MICROCOSM"), cell_px=0, cutout=0.5)
        self._cubes = Procedural("toys/cubes", (16, 12), 700, cell_px=3, metallic=1, roughness=0.3)

    def draw(self, frame: mc.Frame) -> None:
        story = TOYS.at(frame.show_time)
        flash = exp((BANG - story) * 4) * (story >= BANG)
        stage.look(frame, CAMERA.at(story), 400, 0.5 * flash)
        frame.post.white, frame.post.exposure = flash**6, 1.1 + 4 * flash * flash
        if story < BANG:
            SHARED["pulse"] = frame.pulse("bell", 3)
        born, left = ease(frame, "bang", 0, 0.1), ease(frame, "black", -0.1, -0.7)
        teal = ease(frame, "breakdown", -0.25, 0.5) * ease(frame, "hook_b", 0.15, -0.3)
        # The sparks are a disc round the seed at first, and later a galaxy that faces us.
        whirl = teal + ease(frame, "collapse", 0, 1) * left
        sparks = mc.Vec3(1.5, 0.2, 1) * (1 - born) + mc.Vec3(0.3, 1.2, 3) * whirl
        props = [
            self._hero(frame, story, left),
            self._galaxy.prop(neon=sparks, born=born),
            *self._swarm(frame, story, born, left),
        ]
        built_to = min(9 * bars_since(frame, "logo") + 3, 23 - 50 * bars_since(frame, "collapse"))
        if built_to > -9:
            title = self._logo, self._cubes
            props += (each.prop(LOGO_PLACE, False, built_to=built_to) for each in title)
        frame.target.uniforms["star_size"] = ease(frame, "black", -1, 0)
        awake, shock = (0.2 + 0.8 * born) * left, (story - BANG) * SHOCK_SPEED
        self.city.draw(frame, props, 0.44 * born - 0.3, awake, teal, shock)

    def _swarm(self, frame: mc.Frame, story: float, born: float, left: float) -> list[mc.Prop]:
        """The seed, its cage and the toys."""
        stepped_to = BANG + self._sim.seek(story - BANG)
        self._bodies.write(self._state)
        # The seed draws breath before the bang, and makes way for the title.
        seed = left * (1 - 0.9 * ease(frame, "bang", -0.3, 0) * ease(frame, "bang", 1, 0))
        seed *= 1 - 0.99 * ease(frame, "hook_b", 0, 1) * ease(frame, "collapse", 0, -0.5)
        lamp = self.city.lamp
        lamp.position, lamp.radius = SEED, 0.5 * seed
        lamp.color = SEED_LIGHT * (1 + 22 * born) * seed * (1 + SHARED["pulse"])
        toys = {
            "ahead_s": (stepped_to - story) * born,
            "toy_size": born * ease(frame, "collapse", 1.5, 0.3),
            "seed_size": 0.4 * seed,
        }
        cage = facing(SEED, scale=1.15 * seed + 1e-4)
        unfolded = ease(frame, "bang", 0.2, 1.5) * ease(frame, "breakdown", 0.5, -0.2)
        return [
            self._cage.prop(cage, neon=(1.5, 0.5, 0.2), unfolded=unfolded),
            *(
                each.prop(UNMOVED, True, bodies=self._bodies, is_glass=each is self._glass, **toys)
                for each in (self._solid, self._glass)
            ),
        ]

    def _hero(self, frame: mc.Frame, story: float, left: float) -> mc.Prop:
        place = mc.Vec3(*HERO.at(story))
        wink = ease(frame, "wink", 0, 0.1) * ease(frame, "wink", 0.5, 0.4)
        return stage.hero.prop(
            place,
            stage.eye - place + mc.Vec3(3 * sin(story * 0.7) * (1 - wink), 0, 0),
            HERO_RADIUS * ease(frame, "breakdown", -0.5, 0) * left + 1e-4,
            0.06 * sin(story * tau) + 0.1 * wink,
            wink=wink,
            gaze=(sin(story * 1.3) * (1 - wink), 0.2),
            joy=ease(frame, "logo", 0, 3),
        )
