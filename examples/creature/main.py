"""A sculpted elephant that swings its trunk and flaps its ears.

To see the sculpture from all sides, write `show = mc.turntable(elephant)` and make a sheet.
"""

import microcosm64 as mc
from microcosm64 import sculpt

TRUNK, EAR = 1, 2
GROUND = mc.Prop(mc.GpuMesh(mc.mesh.plane(300)), mc.Material((0.35, 0.22, 0.1), roughness=0.9))
SKY = mc.Sky((-0.75, 0.17, 0.55), intensity=2.2, ground_color=(0.35, 0.22, 0.1))
DAY = mc.World([SKY.sun], SKY, mc.Fog(0.006, anisotropy=0.8))


def elephant() -> mc.GpuMesh:
    return sculpt.mesh(
        0.035,
        sculpt.ellipsoid((0, 1.25, -0.2), (0.7, 0.7, 1)),
        sculpt.ellipsoid((0, 1.65, 0.85), (0.5, 0.52, 0.5), blend=0.2),
        *(sculpt.cone((0.38, 1, z), 0.3, (0.4, 0.15, z), 0.22) for z in (-0.7, 0.3)),
        sculpt.cone((0, 1.55, 1.2), 0.24, (0, 0.95, 1.55), 0.15, TRUNK),
        sculpt.cone((0, 0.95, 1.55), 0.15, (0, 0.45, 1.6), 0.1, TRUNK, 0.02),
        sculpt.fin((0.5, 1.7, 0.7), 0.3, (0.85, 1.6, 0.55), 0.48, "z", EAR),
    )


class Elephant(mc.Scene):
    def load(self) -> None:
        self.hide = mc.Material((1, 1, 1), roughness=0.7, vertex="elephant.vert")
        self.mesh = elephant()

    def draw(self, frame: mc.Frame) -> None:
        frame.look(mc.Camera(position=(3.6, 1.7, 5), target=(0, 1.1, 0.3), fov_y=0.55))
        frame.post.occlusion = 1.0
        self.hide.uniforms = {"times": (frame.time, frame.time - frame.delta)}
        DAY.draw(frame, [GROUND, mc.Prop(self.mesh, self.hide)])


show = mc.Show(Elephant(), aspect=16 / 9)
