"""Three kinds of reflection: of unseen surroundings, in a plane, and of what is on the screen."""

from math import cos, sin

import microcosm64 as mc

BALL = mc.GpuMesh(mc.mesh.icosphere(1, 4))
RING = mc.GpuMesh(mc.mesh.torus(1.25, 0.34, segments=96, sides=40))
PIANO_BLACK = mc.Material((0.01, 0.01, 0.012), roughness=0.13, ior=2, reflections=mc.Mirror())
GOLD = mc.Material(
    (1.0, 0.72, 0.32), metallic=1, roughness=0.1, reflections=mc.ScreenReflections(4)
)
LACQUER = mc.Material((0.6, 0.01, 0.02), clearcoat=1)
IVORY = mc.Material((0.8, 0.76, 0.68), roughness=0.3)
STAGE = mc.Prop(mc.GpuMesh(mc.mesh.cylinder(3.4, 0.2, 128)), PIANO_BLACK, mc.Mat4.trs((0, -0.1, 0)))

world = mc.World(environment=mc.Environment("softboxes.glsl"), background=False)


def draw(frame: mc.Frame) -> None:
    t = frame.time
    frame.look(mc.Camera((0, 2.1, 6.4), (0, 0.45, 0), fov_y=0.6), clear=(0.012, 0.016, 0.026))
    frame.post.occlusion = 1.0
    tilt = mc.Quat.euler(0.5, 0.3 * sin(0.4 * t) - 0.5, 0)
    props = [STAGE, mc.Prop(RING, GOLD, mc.Mat4.trs((0, 0.94, 0), tilt))]
    props.append(mc.Prop(BALL, LACQUER, mc.Mat4.trs((0, 0.9 + 0.1 * sin(t), 0), scale=0.62)))
    for n, size in enumerate((0.42, 0.28, 0.2, 0.34, 0.16)):
        angle = 0.2 * t + 1.25 * n - 0.1
        place = 2.25 * cos(angle), size, 2.25 * sin(angle)
        props.append(mc.Prop(BALL, LACQUER if n % 2 else IVORY, mc.Mat4.trs(place, scale=size)))
    world.draw(frame, props)


show = mc.Show(draw, aspect=16 / 9)
