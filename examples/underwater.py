"""A sunken temple. The water takes red first, and the sun falls in beams through the roof."""

from math import cos, sin

import microcosm64 as mc

BOX = mc.GpuMesh(mc.mesh.rounded_box(1, rounding=0.1))
COLUMN = mc.GpuMesh(mc.mesh.cylinder(0.45, 7, 24))
STONE, CORAL = mc.Material((0.6, 0.55, 0.45), roughness=0.9), mc.Material((0.9, 0.15, 0.08))
PROPS = [mc.Prop(mc.GpuMesh(mc.mesh.terrain(120, 96, 0.8, seed=2)), STONE)]
for n in range(9):
    z = 2 - 3.2 * n
    PROPS += [mc.Prop(COLUMN, STONE, mc.Mat4.translation((x, 3, z))) for x in (-3.5, 3.5)]
    roof = (x for x in range(-4, 4) if mc.hash_float(x, n) > 0.22)
    PROPS += [
        mc.Prop(BOX, STONE, mc.Mat4.trs((1.6 * x, 6.8, z), scale=(0.85, 0.3, 1.65))) for x in roof
    ]
    fallen = mc.Quat.euler(n, 2.1 * n, 0.3)
    PROPS.append(mc.Prop(BOX, STONE, mc.Mat4.trs((2.5 * sin(n * 4), 0, z - 1), fallen, 0.45)))
IDOL = mc.GpuMesh(mc.mesh.torus_knot(0.55, 0.13))
PROPS.append(mc.Prop(IDOL, CORAL, mc.Mat4.translation((1.3, 1.1, 0.5))))
BUBBLE, AIR = mc.GpuMesh(mc.mesh.icosphere(1, 3)), mc.Material((1, 1, 1), roughness=0.05)
AIR.transmission, AIR.thickness = 1, 0.2

torch = mc.SpotLight((3.1, 2.2, 3), (30, 9, 5), target=(1.3, 1.1, 0.5), angle=0.3, shadow=True)
water = mc.Fog(0.04, absorption=(0.2, 0.055, 0.03), height=9, anisotropy=0.6, beams=True)
world = mc.World([mc.Sun((-0.4, 1, -0.55), (7, 6, 5.5)), torch], (0.004, 0.014, 0.04), water)


def draw(frame: mc.Frame) -> None:
    t = frame.time
    frame.look(mc.Camera((0.8 * sin(0.2 * t) - 1, 1.4, 7), (0.3, 2.7, -2), fov_y=0.85, far=100))
    frame.post.occlusion = 1.0
    bubbles = []
    for n in range(12):
        y = (0.5 * t + 0.55 * n) % 6.6
        place = -1.7 + 0.2 * sin(2 * y + n), y, 2 + 0.2 * cos(1.7 * y + n)
        bubbles.append(mc.Prop(BUBBLE, AIR, mc.Mat4.trs(place, scale=0.06 + 0.03 * (n % 4)), False))
    world.draw(frame, PROPS + bubbles)


show = mc.Show(draw, aspect=16 / 9)
