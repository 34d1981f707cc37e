"""A sun's shadows: sharp at the contact, tinted by glass, and dappled by cut-out leaves."""

from math import sin

import microcosm64 as mc

BOX, CARD = mc.GpuMesh(mc.mesh.box(1)), mc.GpuMesh(mc.mesh.plane(2))
PLASTER, IRON = mc.Material((0.4, 0.34, 0.28), roughness=0.9), mc.Material((0.02, 0.02, 0.02))
LEAVES = mc.Material(two_sided=True, translucency=0.5, cutout=0.5, surface="leaves.glsl")
PANES = [
    mc.Material(color, roughness=0.05, transmission=1)
    for color in [(0.95, 0.12, 0.06), (1.0, 0.65, 0.1), (0.1, 0.45, 0.9)]
]


def block(center: tuple[float, ...], half: tuple[float, ...], material: mc.Material) -> mc.Prop:
    return mc.Prop(BOX, material, mc.Mat4.trs(center, scale=half))


PROPS = [
    mc.Prop(mc.GpuMesh(mc.mesh.plane(400)), PLASTER),
    block((0, 2, -2.2), (9, 2, 0.2), PLASTER),
]
for column in range(4):
    z = 0.6 * column - 0.2
    PROPS.append(block((-2, 1.25, z), (0.025, 1.25, 0.025), IRON))
    for row in range(3 * (column < 3)):
        y = 0.5 + 0.8 * row
        PROPS.append(block((-2, y, z + 0.3), (0.004, 0.375, 0.275), PANES[(row + column) % 3]))
        PROPS.append(block((-2, y + 0.4, z + 0.3), (0.025, 0.025, 0.3), IRON))
PROPS.append(
    mc.Prop(mc.GpuMesh(mc.mesh.icosphere(0.45, 4)), PLASTER, mc.Mat4.trs((0.2, 0.45, 0.4)))
)
PROPS.append(mc.Prop(mc.GpuMesh(mc.mesh.cone(0.3, 1.7)), PLASTER, mc.Mat4.trs((1.5, 0.85, 0.7))))

sky = mc.Sky((-0.8, 0.42, 0.5), intensity=1.9)
sky.sun.radius = 0.012
world = mc.World([sky.sun], sky)


def draw(frame: mc.Frame) -> None:
    t = frame.time
    frame.look(mc.Camera((2.4 + 0.6 * sin(0.2 * t), 2.1, 5.4), (-0.1, 0.9, 0), fov_y=0.65, far=120))
    frame.post.occlusion = 1.0
    sway = mc.Quat.euler(0.9, 0.05 * sin(t), 0.6 + 0.03 * sin(1.7 * t))
    world.draw(frame, [*PROPS, mc.Prop(CARD, LEAVES, mc.Mat4.trs((-2.2, 3.7, -0.1), sway, 1.7))])


show = mc.Show(draw, aspect=16 / 9)
