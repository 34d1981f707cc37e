"""Ray-marched glass: a distance function is the prop's shape, and the world lights it."""

from math import cos, sin, tau

import microcosm64 as mc

CONE, DROPS = mc.GpuMesh(mc.mesh.cone(0.32, 1.3)), mc.DistanceField("drops.glsl", 1.3)
PROPS = [mc.Prop(mc.GpuMesh(mc.mesh.plane(300)), mc.Material((0.3, 0.2, 0.14), roughness=0.5))]
for n in range(24):
    paint = mc.Material([0.3 + 0.28 * cos(n / 8 * tau + shift) for shift in (0, 1.0, 2.6)])
    place = 3.2 * sin(n / 24 * tau), 0.65, 3.2 * cos(n / 24 * tau) - 0.5
    if place[2] < 1:
        PROPS.append(mc.Prop(CONE, paint, mc.Mat4.translation(place)))

GLASS = mc.Material((1, 1, 1), roughness=0.03, ior=1.33, transmission=1, thickness=1)
GLASS.absorption = 0.7, 0.15, 0.1
PROPS.append(mc.Prop(DROPS, GLASS, mc.Mat4.translation((0, 1.3, 1))))

sky = mc.Sky((-0.7, 0.16, -0.35))
world = mc.World([sky.sun], sky, mc.Fog(0.004, anisotropy=0.8))


def draw(frame: mc.Frame) -> None:
    frame.look(mc.Camera((0.8 * sin(0.3 * frame.time), 1.3, 5.8), (0, 1.05, 0), fov_y=0.6))
    frame.post.occlusion = 0.8
    GLASS.uniforms["time"] = frame.time
    world.draw(frame, PROPS)


show = mc.Show(draw, aspect=16 / 9)
