"""Scene 1."""

from array import array
from collections.abc import Sequence
from math import exp, sin

import microcosm64 as mc

from ..common.act import BEHIND, WORLD, Act, Thing, between
from ..common.blob import Blob
from ..score import SCORE
from . import sim

KEY_LIGHT = mc.Vec3(-0.48, 0.7, 0.53)
BANG, WINK = SCORE.time("bang"), SCORE.time(("hook_b", 5))
FIRST_GLASS = 158
FIRST_LETTER = 2 * sim.BODIES
"""The first site that the sim leaves free."""
OVER = mc.DrawState(depth_write=True, blend="premultiplied")

# fmt: off
CAMERA = mc.Rail(
    # time  eye             target          fov  blur
    (0,     1, 5.3, 13,     0, 5, 0,        0.2, 0),
    (7.7,   0, 5, 12,       0, 5, 0,        0.2, 0),
    (8.5,   1, 5.5, 15,     0, 4, 0,        0.9, 0),
    (12,    9, 6.5, 13,     0, 3.6, 0,      0.8, 7),
    (15.5,  15, 2, 3,       0, 3.8, 0,      0.8, 9),
    (17.5,  9.5, 2.2, -11.5,   0, 4, 0,        0.85, 9),
    (19.4,  -4, 4, -14.5,    0, 3.5, 0,      0.85, 9),
    (21.3,  -13, 7, -2,     0, 3.4, 0,      0.85, 9),
    (23.2,  -8, 4.5, 12,    0, 4, 0,        0.75, 9),
    (25.5,  -4, 5, 15,      -2, 4.7, 10,    0.7, 12),
    (27.5,  -1, 7, 15,      1, 5.8, 9,      0.7, 10),
    (30.4,  0, 17, 10,      0, 4.6, 0.8,    0.8, 3),
    (33.5,  0, 3.4, 17.5,   0, 3.6, 2,      0.75, 4),
    (37.5,  -2.5, 2.2, 16,  0, 3, 2,        0.75, 6),
    (40,    0.2, 2, 16.5,   0.3, 2.5, 10,   0.72, 3),
    (41.8,  0.5, 2, 16.5,   0.4, 2.5, 10,   0.72, 3),
    (44.6,  0, 3.4, 19,     0, 4, 0,        0.75, 0),
    (49,    0, 5, 22,       0, 5, 0,        0.75, 0),
)
BLOB = mc.Rail(
    (22.6,  -14, 3, 12),
    (25.5,  -1.6, 5.1, 10.5),
    (27.5,  2.6, 6.4, 9.5),
    (31,    13, 4, 8),
    (36,    13, 1, 8),
    (39,    2.3, 1.1, 11),
    (41.8,  2.2, 1.1, 11),
    (43.4,  2.1, 1.5, 11),
    (45,    3, 3.5, 8),
    (48,    0, 5, 0),
)
# fmt: on


@mc.baked
def words() -> list[list[int]]:
    """The logo and the greeting, as columns of cubes with a bit for each."""
    lines = map(mc.text_cells, ("MICROCOSM", "HELLO WORLD"))
    return [
        [sum(1 << y for x, y in cells if x == column) for column in range(max(cells)[0] + 1)]
        for cells in lines
    ]


class Toys(Act):
    lines, shadow_px = 2160, 768
    warm_up = (36,)

    def load(self) -> None:
        super().load()
        self.defines |= {"FIRST_GLASS": FIRST_GLASS, "KING": sim.KING}
        self._state = sim.at_the_bang()
        self._sim = mc.Replay(self._state, lambda age_s: sim.step(self._state, age_s), sim.RATE)
        self._sky, self._floor = self.program(["toys/sky.frag"]), self.program(["toys/floor.frag"])
        self._bodies = Thing(self, "toys/bodies.glsl", mc.GpuMesh.grid(40, 20), sim.BODIES)
        self._fine, self._coarse = self._bodies.mesh, mc.GpuMesh.grid(20, 10)
        """The second is enough for shadows and reflections."""
        self._coarse.set_instances(bytes(80 * sim.BODIES))
        self._letters = Thing(self, "toys/letters.glsl", mc.GpuMesh.grid(16, 12), 200)
        self._words = []
        for columns in words():
            cubes = array("f")
            for x, column in enumerate(columns):
                for y in range(7):
                    cubes.extend(
                        (x - len(columns) / 2, y, (x > 17) + (x > 32), 0) * (column >> y & 1)
                    )
            self._words.append(cubes)
        self.blob = Blob(self, "toys/world.glsl")
        self.shadow.radius, self.shadow.center = 17, (0, 4, 0)

    def draw(self, frame: mc.Frame) -> None:
        time = frame.show_time
        flash = exp((BANG - time) * 4) * (time >= BANG)
        self.look(frame, CAMERA.at(time), 0.5 * flash)
        frame.post.white, frame.post.exposure = flash**6, 1.1 + 6 * flash
        if time < BANG:
            WORLD["pulse"] = frame.pulse("bell", 3)
        there = mc.smoothstep(22.5, 23.2, time) * mc.smoothstep(48, 45.5, time)
        self.blob.place(self._drift(time), self._drift(time - frame.delta), 0.85 * there + 1e-3)
        self.draw_world(frame, 0, SCORE.time("logo") + 0.8, (9, 9, 9))
        if there:
            winking = mc.smoothstep(0.5, 0.4, abs(time - WINK - 0.4))
            towards_us = mc.Vec3(*CAMERA.at(time)[:3]) - BLOB.at(time)
            self.blob.draw(
                frame,
                ahead=towards_us + mc.Vec3(1.5 * sin(time * 0.9) * (1 - winking), 0, 0),
                squash=0.06 * sin(time * 6.5) + 0.1 * winking,
                gaze=(sin(time * 1.3) * (1 - winking), 0.2),
                wink=winking,
                joy=0.3 + 0.7 * between(time, "logo", ("logo", 4)),
            )

    def draw_world(
        self, frame: mc.Frame, word: int, arrival: float, struck: Sequence[float]
    ) -> None:
        """The reflections, the floor over them, and then all that stands above it."""
        stepped_to = BANG + self._sim.seek(min(frame.show_time, 30) - BANG)
        self.set_sites(self._state + self._words[word])
        bodies, letters, scene = self._bodies, self._letters, frame.target
        letters.uniforms = {"arrival": arrival, "struck": struck}
        letters.shown = range(FIRST_LETTER, FIRST_LETTER + len(self._words[word]) // 4)
        WORLD.update(
            sun_direction=KEY_LIGHT,
            sun_color=(1.0, 0.9, 0.9),
            sky_color=(0.07, 0.06, 0.2),
            ground_color=(0.2, 0.03, 0.16),
        )
        frame.post.bloom += 0.1 * frame.pulse("kick", 2)
        bodies.uniforms, bodies.shown = {"stepped_to": stepped_to}, range(sim.BODIES)
        bodies.mesh = self._coarse
        self.cast_shadows(frame, KEY_LIGHT, [bodies, letters])
        self._sky.draw(scene, BEHIND)
        upright, flip = scene.uniforms, mc.Mat4.trs(scale=(1, -1, 1))
        scene.uniforms = upright | {
            "view_projection": upright["view_projection"] @ flip,
            "eye_position": upright["eye_position"] * (1, -1, 1),
        }
        bodies.draw()
        letters.draw()
        scene.uniforms = upright
        self._floor.draw(scene, OVER)
        letters.draw()
        bodies.mesh, bodies.shown = self._fine, range(FIRST_GLASS)
        bodies.draw()
        bodies.shown = range(FIRST_GLASS, sim.BODIES)
        bodies.uniforms["picture"] = self.picture.take(frame)
        bodies.draw()

    def _drift(self, time: float) -> mc.Vec3:
        return mc.Vec3(0, 0.15 * sin(time * 3.25), 0) + BLOB.at(time)
