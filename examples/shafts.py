"""A low sun shines between the pillars of a ring, in beams."""

from math import cos, sin, tau

import microcosm64 as mc

PILLAR = mc.GpuMesh(mc.mesh.rounded_box((0.55, 3.5, 0.4), rounding=0.2))
STONE = mc.Material((0.2, 0.17, 0.14), roughness=1)
PROPS = [mc.Prop(mc.GpuMesh(mc.mesh.plane(400)), STONE)]
for n in range(22):
    place = mc.Mat4.rotation((0, 1, 0), n / 22 * tau) @ mc.Mat4.translation((0, 3, 7))
    PROPS.append(mc.Prop(PILLAR, STONE, place))

sky = mc.Sky((0.25, 0.1, -0.94), haze=0.03, intensity=1.6)
dust = mc.Fog(0.03, height=1, falloff=2.5, anisotropy=0.6, beams=True)
world = mc.World([sky.sun], sky, dust)


def draw(frame: mc.Frame) -> None:
    angle = 0.2 * frame.time - 0.9
    frame.look(mc.Camera(position=(4 * sin(angle), 1.5, 4 * cos(angle)), target=(0, 2.2, -2)))
    world.draw(frame, PROPS)


show = mc.Show(draw, aspect=16 / 9)
