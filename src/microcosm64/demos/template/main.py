"""A production to start from. Edit any file while `microcosm play` runs, and see it change.

Tab shows a timeline, and a slider for each tweak.
"""

from array import array
from math import cos, sin, sqrt

import microcosm64 as mc

from .music import score, song

PINS = 700
GOLDEN_ANGLE = 2.39996


class Field(mc.Scene):
    """A golden ball drums on a field of pins, which lie as a sunflower's seeds do."""

    def load(self) -> None:
        self.pins = mc.GpuMesh(mc.mesh.rounded_box((0.17, 1.5, 0.17), 0.5, subdivisions=2))
        instances = array("f")
        for n in range(PINS):
            turn = mc.Mat4.rotation((0, 1, 0), n * GOLDEN_ANGLE)
            instances.extend(turn @ mc.Mat4.translation((0.27 * sqrt(n), -1.5, 0)))
            instances.extend((1, 1, 1, 0))  # its colour and its glow
        self.pins.set_instances(instances)
        self.glaze = mc.Material((1, 1, 1), roughness=0.3, vertex="pins.vert")
        self.ball = mc.GpuMesh(mc.mesh.rounded_box(0.7, 1, subdivisions=12))
        self.gold = mc.Material(metallic=1, roughness=0.25, reflections=mc.ScreenReflections())
        self.moon = mc.SpotLight((-5, 8, -2), (70, 120, 200), angle=0.4, shadow=True, radius=0.4)
        self.ember = mc.PointLight((0, 0.6, 0), (0, 0, 0), radius=0.5)
        haze = mc.Fog(0.012, anisotropy=0.2, beams=True)
        self.world = mc.World([self.moon, self.ember], environment=(0.015, 0.03, 0.07), fog=haze)

    def draw(self, frame: mc.Frame) -> None:
        angle, distance = 0.11 * frame.time, mc.lerp(6.0, 9.0, frame.phase)
        eye = distance * sin(angle), 0.42 * distance, distance * cos(angle)
        frame.look(mc.Camera(position=eye, target=(0, 0.7, 0), fov_y=0.7))
        frame.post.occlusion, frame.post.depth_of_field = 1.0, mc.tweak("blur", 8.0, 0, 40)
        frame.post.fade = mc.smoothstep(0, 1.5, frame.time)

        self.gold.color = mc.tweak("gold", (1.0, 0.6, 0.25))
        hop = frame.beat / 2 % 1
        place = mc.Mat4.translation((0, 0.45 + 6 * hop * (1 - hop), 0))
        self.glaze.uniforms = {"hop": hop, "glow": frame.pulse("kick", 2)}
        self.ember.color = mc.Vec3(3, 1, 0.25) * (0.3 + 2 * frame.pulse("kick", 2))
        props = [mc.Prop(self.pins, self.glaze), mc.Prop(self.ball, self.gold, place)]
        self.world.draw(frame, props)


show = mc.Show(
    {
        score.between("intro", ("night", 1)): Field(),  # they overlap, and so they cross-fade
        "night": mc.ShaderScene("night.frag"),
    },
    music=song,
    aspect=16 / 9,
)
