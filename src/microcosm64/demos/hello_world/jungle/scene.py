"""Scene 3."""

from math import cos, sin

import microcosm64 as mc

from ..common.act import BEHIND, WORLD, Act, Thing, between, hop, wobble
from ..common.blob import Blob
from ..score import JUNGLE
from . import animals
from .story import BLOB, LADYBUG, LANDINGS, STEPS, view

SUN = mc.Vec3(-0.68, 0.69, 0.25)
TREES, FIRST_WING, STRIDE = 169, 13, 2.1


class Jungle(Act):
    warm_up = 24, 40, 68, 85

    def load(self) -> None:
        super().load()
        self.defines["STRIDE"] = STRIDE
        self.shared["sky_table"] = mc.sky_table(SUN)
        baker = self.program(["jungle/tiles.frag"])
        for kind, name in enumerate(("litter", "sprig", "grit")):
            self.shared[name] = self.tile(baker, kind=kind)
        grid = mc.GpuMesh.grid
        self._forest = [
            Thing(self, "jungle/big_leaf.glsl", grid(39, 63), 7),
            Thing(self, "jungle/trunk.glsl", grid(45, 21), TREES),
            Thing(self, "jungle/plants.glsl", grid(4, 13), 27 * 38 * 13),
            Thing(self, "jungle/liana.glsl", grid(5, 35), 2 * TREES - 2),
            Thing(self, "jungle/crown.glsl", grid(1, 1), 110 * TREES),
        ]
        self._ground = Thing(self, "jungle/ground.glsl", grid(117, 195))
        self._birds = Thing(self, "jungle/bird.glsl", animals.macaw(), 8)
        self._ladybug = Thing(self, "jungle/ladybug.glsl", grid(35, 21), FIRST_WING + 2)
        self._dew = Thing(self, "jungle/dew.glsl", grid(21, 13), 70)
        self._rex = Thing(self, "jungle/rex.glsl", animals.tyrannosaurus())
        self._finds = Thing(self, "jungle/finds.glsl", grid(45, 15), 90)
        self._butterflies = Thing(self, "jungle/butterfly.glsl", grid(2, 1), 30)
        self._spray = Thing(self, "jungle/spray.glsl", grid(1, 1), 200, is_ghost=True)
        self._blob = Blob(self, "jungle/world.glsl")
        self._sky = self.program(["jungle/sky.frag"])
        self._shafts = mc.Shafts(self.program(["jungle/shafts.frag"]))

        WORLD.update(time=0, sun_direction=SUN)
        for name, z in ("clearing", 0), ("beach", -45):
            still = mc.SunShadow(44, (0, 5, z), size=3072)
            still.cast(SUN, lambda: self.draw_casters(self._forest))
            self.shared[name + "_map"] = still.uniforms["shadow_map"]
            self.shared[name + "_matrix"] = still.uniforms["shadow_matrix"]
        # The far forest is a picture of four rows of the near one, as their depth from the side.
        impostors = mc.Target((2048, 768), None, depth=True)
        impostors.uniforms = {"view_projection": mc.Mat4.orthographic(-41, 41, 0, 30, -36, -10)}
        impostors.clear()
        self.draw_casters(self._forest)
        self._sky["far_trees"] = impostors, mc.Sampler(wrap="repeat")

    def draw(self, frame: mc.Frame) -> None:
        time, post = frame.show_time, frame.post
        story = JUNGLE.at(time)
        self.look(frame, view(story), 0.25 * frame.pulse("footfall", 1.2))
        WORLD.update(
            story=story,
            sun_direction=SUN,
            sun_color=(2, 1.7, 1.2),
            sky_color=(0.24, 0.33, 0.48),
            ground_color=(0.25, 0.2, 0.12),
            blob=(0, -9, 0, 0.1),
        )
        # The eye has opened up under the trees, and takes a moment over the beach.
        post.exposure = 1.7 - 0.8 * mc.smoothstep(48, 54, story) + 9 * mc.smoothstep(2.4, 0, story)
        post.white, post.fade = mc.smoothstep(2.4, 0, story) ** 2, 1 - between(time, "fade", "coda")
        post.occlusion, post.occlusion_radius, post.sun_direction = 1, 0.7, SUN
        (steps,) = STEPS.at(time)
        self._ground.uniforms["steps"] = steps
        actors = [self._birds] * (12 < story < 28)
        actors.append(self._butterflies if story < 51 else self._finds)
        if story < 51:
            actors.append(self._pose_ladybug(story))
        elif story < 71:
            actors.append(self._pose_rex(frame, story, steps))
        else:
            self._blob.place(self._hopped(time), self._hopped(time - frame.delta), 0.42)
            self.shadow.center, self.shadow.radius = (0, 0, -60), 9
        self.cast_shadows(frame, SUN, actors)
        self._leave_out_unseen(story)
        self._sky.draw(frame.target, BEHIND)
        self._ladybug.shown = range(FIRST_WING)
        for thing in *actors, *self._forest * (story < 71), self._ground:
            thing.draw()
        self._ladybug.shown = range(FIRST_WING, FIRST_WING + 2)
        if 21 < story < 51:
            frame.target.uniforms["picture"] = self.picture.take(frame)
            self._dew.draw()
            self._ladybug.draw()
        if story > 71:
            self._draw_blob(frame, story)
        elif story > 51:
            foot = 9.5 - STRIDE * int(steps + 1e-3), -0.4, -53, 1.2
            self._burst(foot, frame.since("footfall"), 0)
            self._burst((-1.2, 3.3, -50.5, 0.7), frame.since("snort"), 0)
        if story < 69:
            self._shafts.draw(frame)

    def _leave_out_unseen(self, story: float) -> None:
        """The forest stands in rows from the beach inland. From the glide on, we face the beach."""
        z = view(story)[2] if story > 44.5 else 99
        plant_rows = min(int(z / 1.75 + 29), 38) * (not 17.3 < story < 21.3)  # or we look up
        trees = min(13 * int(z / 6.3 + 8.5), TREES)
        _, trunks, plants, lianas, _ = self._forest
        trunks.shown, lianas.shown = range(trees), range(2 * trees - 2)
        plants.shown = range(27 * 13 * plant_rows)

    def _pose_ladybug(self, story: float) -> Thing:
        def place(story: float) -> mc.Vec3:
            return mc.Vec3(0.5, 0.7, -0.6) * max(story - 48.5, 0) ** 2 + LADYBUG.at(story)[:3]

        velocity, yaw = (place(story) - place(story - 0.01)) * 100, LADYBUG.at(story)[3]
        self._ladybug.uniforms = {"place": place(story), "velocity": velocity, "yaw": yaw}
        self._ladybug.shown = range(FIRST_WING + 2)
        self.shadow.center, self.shadow.radius = place(story), 0.3
        return self._ladybug

    def _pose_rex(self, frame: mc.Frame, story: float, steps: float) -> Thing:
        self._rex.uniforms = {
            "steps": steps,
            "pace": (steps - STEPS.at(frame.show_time - 0.01)[0]) * 100,
            "stare": mc.ease.out_back((story - 56.5) / 1.1) * mc.smoothstep(61, 59.7, story),
            "snort": frame.pulse("snort", 2.5) * mc.smoothstep(0, 0.1, frame.since("snort")),
        }
        self.shadow.center, self.shadow.radius = (10 - STRIDE * steps, 1, -53), 9
        return self._rex

    def _hopped(self, time: float) -> mc.Vec3:
        _, phase, length_s = hop(LANDINGS, time)
        height = 2.2 * length_s * phase * (1 - phase) * (length_s < 2)
        height -= 0.35 * wobble(phase * length_s) * (time > LANDINGS[0])  # its base stays down
        return mc.Vec3(0, height, 0) + BLOB.at(JUNGLE.at(time))[:3]

    def _draw_blob(self, frame: mc.Frame, story: float) -> None:
        time, yaw = frame.show_time, BLOB.at(story)[3]
        here, landed_s = self._hopped(time), min(frame.since("hop"), frame.since("splash"))
        waving = mc.smoothstep(81, 81.6, story) * mc.smoothstep(85, 84.4, story)
        flap = (
            1.5 * (here.y - BLOB.at(story)[1])
            - 0.15
            - wobble(landed_s)
            - 0.6 * mc.smoothstep(97, 100, story)
        )
        self._blob.draw(
            frame,
            ahead=(sin(yaw), 0.05, cos(yaw)),
            squash=wobble(landed_s) + 0.03 * sin(time * 3),
            arms=(
                mc.ease.out_back(story - 72.2),
                flap + waving * (1 + 0.45 * sin(time * 13)),
                flap,
            ),
            gaze=(0.6 * sin(time * 0.9) * (1 - waving), 0.1),
            joy=1,
        )
        self._burst((here.x, -0.85, here.z, 1), frame.since("splash"), 1)

    def _burst(self, burst: tuple[float, ...], age_s: float, weight: float) -> None:
        self._spray.uniforms = {"burst": burst, "age": min(age_s, 9), "weight": weight}
        self._spray.draw()
