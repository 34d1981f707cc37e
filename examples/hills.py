"""A flight along a spline, over terrain, instanced firs, and mist that lies in the valleys."""

import microcosm64 as mc

SIZE, HEIGHT = 90.0, 7.0


def ground(x: float, z: float) -> float:
    return HEIGHT * mc.mesh.terrain_height(x / SIZE + 0.5, z / SIZE + 0.5, seed=5)


fir = mc.mesh.cylinder(0.05, 0.5, segments=5)
for tier in range(4):
    bough = mc.mesh.cone(0.36 - 0.07 * tier, 0.55, segments=7)
    fir.append(bough, mc.Mat4.translation((0, 0.42 + 0.24 * tier, 0)))
FIR, rng, firs = mc.GpuMesh(fir), mc.Rng(1), mc.records(mc.Instance, 1500)
for tree in firs:
    x, z = rng.uniform(-40, 40), rng.uniform(-40, 40)
    while not 0.2 < ground(x, z) < 2.6:  # between the shore and the tree line
        x, z = rng.uniform(-40, 40), rng.uniform(-40, 40)
    tree.model[:] = mc.Mat4.trs((x, ground(x, z), z), scale=rng.uniform(0.5, 1.1))
    tree.color[:] = rng.uniform(0.03, 0.1), rng.uniform(0.12, 0.2), 0.06, 0
FIR.set_instances(firs)

PROPS = [
    mc.Prop(
        mc.GpuMesh(mc.mesh.terrain(SIZE, 220, HEIGHT, seed=5)),
        mc.Material((0.42, 0.46, 0.52), roughness=0.8),
    ),
    mc.Prop(FIR, mc.Material((1, 1, 1), roughness=0.9)),
    mc.Prop(
        mc.GpuMesh(mc.mesh.plane(900)),
        mc.Material((0.01, 0.03, 0.04), roughness=0.1, reflections=mc.Mirror()),
        casts_shadow=False,
    ),
]
SKY = mc.Sky((-0.1, 0.15, -0.9), intensity=2.2)
MIST = mc.Fog(0.035, height=0, falloff=1.2, beams=True)
DAWN = mc.World([SKY.sun], SKY, MIST)
PATH = mc.Spline([(-22, 10, 6), (-6, 11, -24), (24, 11, -4), (0, 12, 26)], loop=True)


def draw(frame: mc.Frame) -> None:
    frame.look(
        mc.Camera(position=PATH.at(frame.phase), target=(0, 1.5, 0), fov_y=0.75, near=0.5, far=400)
    )
    frame.post.occlusion = 0.4
    DAWN.draw(frame, PROPS)


show = mc.Show(draw, duration=60, aspect=16 / 9)
