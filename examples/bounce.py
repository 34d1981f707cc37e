"""One patch of sun lights a whole room, and a red wall and a teal one tint what is near them."""

from math import sin

import microcosm64 as mc

BOX = mc.GpuMesh(mc.mesh.box(1))
WHITE = mc.Material((0.7, 0.7, 0.68), roughness=0.9)
RED, TEAL = mc.Material((0.8, 0.08, 0.03), roughness=0.9), mc.Material((0.04, 0.45, 0.5))


def block(low: tuple[float, ...], high: tuple[float, ...], paint: mc.Material = WHITE) -> mc.Prop:
    start, end = mc.Vec3(*low), mc.Vec3(*high)
    return mc.Prop(BOX, paint, mc.Mat4.trs((start + end) / 2, scale=(end - start) / 2))


ROOM = [block((-4, -0.3, -4), (4, 0, 6)), block((-4, 0, -4.3), (4, 4, -4))]
ROOM += [block((-4.3, 0, -4), (-4, 4, 6), RED), block((4, 0, -4), (4.3, 4, 6), TEAL)]
ROOM += [block((-4, 0, 6), (4, 4, 6.3)), block((-1, 4, -4.3), (4.3, 4.3, 6.3))]
ROOM += [block((-4.3, 4, z), (-1, 4.3, z + 0.25)) for z in (-4.2, -3, -1.8, -0.6, 0.6)]
ROOM += [block((-4.3, 4, 1.8), (-1, 4.3, 6.3))]
ROOM += [block((0.4 + 0.45 * n, 0, -4), (4, 0.25 * (n + 1), -2.2)) for n in range(8)]
BALL = mc.GpuMesh(mc.mesh.icosphere(0.7, 4))

world = mc.World(
    [mc.Sun((0.12, 1, 0.2), (8, 7.4, 6.2))],
    environment=(0.3, 0.5, 0.9),
    bounce=mc.IrradianceGrid((-4, 0, -4), (4, 4, 6), ROOM, counts=(7, 4, 7)),
)


def draw(frame: mc.Frame) -> None:
    frame.look(mc.Camera((1.2, 1.5, 5.5), (-0.5, 1.7, -2), fov_y=0.85, far=60))
    frame.post.occlusion, frame.post.exposure = 1.0, 1.1
    # It is not in the grid's list, so it takes the room's light wherever it rolls.
    ball = mc.Prop(BALL, WHITE, mc.Mat4.translation((2.4 * sin(0.5 * frame.time - 1.9), 0.7, -0.5)))
    world.draw(frame, [*ROOM, ball])


show = mc.Show(draw, aspect=16 / 9)
