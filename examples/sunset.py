"""A physical sky lights a row of standing rings as its sun goes down."""

from math import cos, pi, sin

import microcosm64 as mc

RING = mc.GpuMesh(mc.mesh.torus(1.5, 0.22, segments=96, sides=24))
COPPER = mc.Material((0.95, 0.64, 0.5), metallic=1, roughness=0.18)
SAND = mc.Material((0.5, 0.36, 0.22), roughness=0.8)
PROPS = [mc.Prop(mc.GpuMesh(mc.mesh.terrain(300, 200, 5, seed=4)), SAND, mc.Mat4.trs((0, -2.2, 0)))]
for n in range(7):
    x, z = 2.5 - 1.9 * n + 0.12 * n * n, -5.0 * n
    ground = 5 * mc.mesh.terrain_height(0.5 + x / 300, 0.5 + z / 300, 4) - 2.2
    upright = mc.Quat.euler(pi / 2, 0.5 - 0.1 * n, 0)
    PROPS.append(mc.Prop(RING, COPPER, mc.Mat4.trs((x, ground + 1.3, z), upright)))
EYE_Y = PROPS[1].model[13] + 0.4

sky = mc.Sky(haze=0.08, intensity=3.5)
world = mc.World([sky.sun], sky, mc.Fog(0.003, anisotropy=0.9))


def draw(frame: mc.Frame) -> None:
    frame.look(mc.Camera((0, EYE_Y, 8), (0, EYE_Y + 0.3, 0), fov_y=0.7))
    frame.post.occlusion = 1.0
    height = 0.045 + 0.04 * cos(0.5 * frame.time)
    sky.sun.direction = -0.4, sin(height), -cos(height)
    world.draw(frame, PROPS)


show = mc.Show(draw, aspect=16 / 9)
