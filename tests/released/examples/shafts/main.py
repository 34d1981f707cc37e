"""A low sun shines between the pillars of a ring, under a baked sky."""

from math import cos, sin, tau

import microcosm64 as mc

SUN = (0.25, 0.22, -0.94)
PILLAR = mc.GpuMesh(mc.mesh.rounded_box((0.55, 3.5, 0.4), rounding=0.2))
STONE = mc.Material((0.12, 0.1, 0.08), roughness=1)
PROPS = [mc.Prop(mc.GpuMesh(mc.mesh.plane(400)), STONE)] + [
    mc.Prop(
        PILLAR, STONE, mc.Mat4.rotation((0, 1, 0), n / 22 * tau) @ mc.Mat4.translation((0, 3, 7))
    )
    for n in range(22)
]
DAY = mc.Daylight(SUN, sun_color=(2.4, 1.5, 0.7), fog=0.002, shadow=mc.SunShadow(14))


class Ring(mc.Scene):
    def load(self) -> None:
        self.table, self.sky = mc.sky_table(SUN, haze=0.05), mc.Program("sky.frag")
        self.shafts = mc.Shafts(mc.Program("dust.frag"), reach=14)

    def draw(self, frame: mc.Frame) -> None:
        angle = 0.2 * frame.time - 0.9
        frame.look(mc.Camera(position=(4 * sin(angle), 1.5, 4 * cos(angle)), target=(0, 2.4, -2)))
        DAY.draw(frame, PROPS)
        self.sky.draw(frame.target, mc.DrawState(depth_test=True), sky_table=self.table)
        self.shafts.draw(frame)


show = mc.Show(Ring(), aspect=16 / 9)
