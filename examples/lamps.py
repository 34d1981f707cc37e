"""Sixty-three coloured lamps drift through a field of posts, under one soft panel."""

from math import cos, sin, sqrt

import microcosm64 as mc

GOLDEN_ANGLE = 2.39996
POST = mc.GpuMesh(mc.mesh.rounded_box((0.16, 1, 0.16), rounding=0.5, subdivisions=3))
BULB = mc.GpuMesh(mc.mesh.icosphere(0.045, 2))
GLAZE = mc.Material((0.7, 0.7, 0.7), roughness=0.3)
FIELD = [mc.Prop(mc.GpuMesh(mc.mesh.plane(80)), mc.Material((0.25, 0.25, 0.25), roughness=0.3))]
for n in range(40, 600):
    x, z = 0.42 * sqrt(n) * cos(n * GOLDEN_ANGLE), 0.42 * sqrt(n) * sin(n * GOLDEN_ANGLE)
    top = 0.25 + 0.5 * mc.noise2(x * 0.5, z * 0.5) + n / 700
    FIELD.append(mc.Prop(POST, GLAZE, mc.Mat4.translation((x, top - 1, z))))
FIELD.append(
    mc.Prop(mc.GpuMesh(mc.mesh.icosphere(0.8, 4)), GLAZE, mc.Mat4.translation((0, 0.8, 0)))
)

COLORS = (1.0, 0.22, 0.04), (1.0, 0.5, 0.1), (1.0, 0.04, 0.12)
LAMPS = [mc.PointLight((0, 0, 0), mc.Vec3(*COLORS[n % 3]) * 0.3, reach=2.5) for n in range(63)]
BULBS = [mc.Material(mc.Vec3(*color) * 25, unlit=True) for color in COLORS]
PANEL = mc.RectLight((-2.4, 2.6, -0.6), (1.6, 4, 7), size=(2.2, 0.8), shadow=True)
world = mc.World([PANEL, *LAMPS], environment=(0.002, 0.004, 0.012), fog=mc.Fog(0.04))


def draw(frame: mc.Frame) -> None:
    t = frame.time
    frame.look(mc.Camera((8 * sin(0.1 * t), 3.4, 8 * cos(0.1 * t)), (0, 1, 0), fov_y=0.7))
    frame.post.occlusion, frame.post.depth_of_field = 1.0, 8.0
    bulbs = []
    for n, lamp in enumerate(LAMPS):
        radius, angle = 2.2 + 0.9 * sqrt(n), n * GOLDEN_ANGLE + t * (0.3 - n / 300)
        lamp.position = radius * cos(angle), 0.8 + n / 70 + 0.2 * sin(t + n), radius * sin(angle)
        bulbs.append(mc.Prop(BULB, BULBS[n % 3], mc.Mat4.translation(lamp.position), False))
    world.draw(frame, FIELD + bulbs)


show = mc.Show(draw, aspect=16 / 9)
