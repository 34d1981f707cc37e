"""Scene 2."""

from math import exp, sin

import microcosm64 as mc

from ..common.act import BEHIND, WORLD, Act, Thing, between
from ..common.blob import Blob
from ..score import SCORE, SEA
from . import animals
from .seabed import Seabed
from .story import BLOB, ORBIT, PREDATOR, view

SUN = mc.Vec3(-0.25, 0.9, -0.36)
CLOUDS, BREACH = SCORE.time("clouds"), SCORE.time("breach")
BREACH_S = 0.34
OVER = mc.DrawState(blend="premultiplied")


class Sea(Act):
    warm_up = 14, 15, 19.5, 42, 57, 70, 92

    def load(self) -> None:
        super().load()
        self._sky = mc.sky_table((0.08, 0.2, -0.976), 0.04)
        self.shared["tile"] = self.tile(self.program(["sea/tiles.frag"]))
        self._space, self._deck = self.program(["sea/space.frag"]), self.program(["sea/deck.frag"])
        self._swell = self.program(["sea/swell.frag"])
        self._surface = self.program(["sea/surface.frag"])
        self._shafts = mc.Shafts(self.program(["sea/shafts.frag"]), 24)
        self._seabed = Seabed(self)
        grid = mc.GpuMesh.grid
        self._sand = Thing(self, "sea/sand.glsl", grid(117, 117))
        self._fish = Thing(self, "sea/fish.glsl", animals.fish(), 490)
        self._whale = Thing(self, "sea/whale.glsl", animals.whale())
        self._predator = Thing(self, "sea/predator.glsl", animals.predator())
        self._jellies = Thing(self, "sea/jelly.glsl", grid(63, 30), 72, is_ghost=True)
        self._motes = Thing(self, "sea/motes.glsl", grid(1, 1), 2000, is_ghost=True)
        self._blob = Blob(self, "sea/world.glsl")
        self.shadow.radius = 22

    def draw(self, frame: mc.Frame) -> None:
        time = frame.show_time
        story = SEA.at(time)
        jolt = 0.25 * exp(-abs(story - 64) * 2) + 0.04 * mc.during(story, 64, 7)
        self.look(frame, ORBIT.at(time) if time < CLOUDS else view(story), jolt)
        WORLD["story"] = story
        if time < CLOUDS:
            self._space.draw(frame.target, BEHIND)
        if time > BREACH:
            self._draw_below(frame, story)
        if CLOUDS <= time < BREACH + BREACH_S:
            self._swell.draw(frame.target, BEHIND, sky_table=self._sky)
        if abs(time - CLOUDS) < 1:
            self._deck.draw(frame.target, OVER)
        burn = between(time, "white_out", "white")
        frame.post.exposure, frame.post.white = 1.1 + 9 * burn * burn, burn**3

    def _draw_below(self, frame: mc.Frame, story: float) -> None:
        time, camera = frame.show_time, view(story)
        eye = mc.Vec3(*camera[:3])
        light = 1 - 0.8 * mc.smoothstep(35, 43, story) * mc.smoothstep(73, 68, story)
        WORLD.update(
            sun_direction=SUN,
            sun_color=mc.Vec3(1.25, 1.05, 0.8) * light * light,
            sky_color=mc.Vec3(0.14, 0.3, 0.42) * light,
            ground_color=mc.Vec3(0.09, 0.17, 0.2) * light,
        )
        frame.post.occlusion = mc.smoothstep(6, 21, story)
        here = mc.Vec3(*BLOB.at(story))
        self._blob.place(here, BLOB.at(SEA.at(time - frame.delta)), 0.42)
        things = [*self._seabed.in_sight(eye, mc.Vec3(*camera[3:6])), self._fish]
        self._fish.shown = range(490 if story > 82 else 90)
        if 8 < story < 48:
            things.append(self._whale)
        if 53 < story < 78:
            heading = mc.Vec3(*PREDATOR.at(story + 0.3)) - PREDATOR.at(story - 0.3)
            self._predator.uniforms = {"place": PREDATOR.at(story), "heading": heading * 2}
            things.append(self._predator)
            lamp = heading.normalized() * 2.6 + (0, 1.2, 0) + PREDATOR.at(story)
            brightness = mc.smoothstep(53, 56, story) * mc.smoothstep(73, 69, story)
            frame.target.uniforms["lamp"] = *lamp, brightness
        self.shadow.center = here.x, 2, here.z - 8
        self.cast_shadows(frame, SUN, things)
        self._surface.draw(frame.target, BEHIND)
        for thing in *things, self._sand:
            thing.draw()
        if 35 < story < 56:
            self._jellies.draw()

        grown = mc.ease.out_back((story - 75.5) / 1.5)
        speed = here.distance(BLOB.at(story - 0.2))
        self._blob.draw(
            frame,
            ahead=(eye - here).normalized() + mc.Vec3(0.5 * sin(time * 0.7), -0.1, 0),
            squash=0.1 * sin(time * 4) + 0.15 * min(speed, 1) + 0.2 * sin(grown * 9) * (1 - grown),
            milk=mc.smoothstep(78, 72, story),
            eyes=grown,
            gaze=(sin(time * 1.7), 0.5 * sin(time)),
            joy=mc.smoothstep(79, 81, story),
        )
        self._motes.draw()
        self._shafts.draw(frame)
        frame.post.light_amount = mc.phase(time, BREACH, BREACH_S)
