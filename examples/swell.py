"""A kernel moves 1,600 instances of one mesh, which are drawn in one call."""

from math import cos, hypot, sin

import microcosm64 as mc

SIDE = 40
COLUMN = mc.GpuMesh(mc.mesh.rounded_box((0.115, 1.0, 0.115), rounding=0.25, subdivisions=1))
COLUMNS = mc.records(mc.Instance, SIDE * SIDE)
PAINT = mc.Material((1, 1, 1), roughness=0.35)
SKY = mc.Sky((-0.7, 0.25, -0.3), intensity=2.5)
EMBER = mc.PointLight((0, 1.3, 0), (3, 0.8, 0.15), radius=0.3)
DAY = mc.World([SKY.sun, EMBER], SKY)


@mc.kernel
def arrange(columns: mc.Array[mc.Instance], time: float) -> None:
    for index in range(len(columns)):
        column = columns[index]
        x, z = (index % SIDE - SIDE / 2) / 4, (index // SIDE - SIDE / 2) / 4
        ripple = sin(hypot(x, z) * 2.6 - time * 2) / (1 + 0.25 * hypot(x, z) ** 2)
        height = 0.8 * ripple + 0.25 * mc.noise3(x, z, time / 2)
        column.model[0] = column.model[5] = column.model[10] = column.model[15] = 1
        column.model[12], column.model[13], column.model[14] = x, height - 1, z
        crest = mc.smoothstep(0.0, 0.45, height)
        column.color[0] = mc.lerp(0.01, 0.85, crest)
        column.color[1] = mc.lerp(0.13 + 0.05 * mc.hash_float(index), 0.2, crest)
        column.color[2] = mc.lerp(0.22, 0.04, crest)
        column.color[3] = 1.5 * mc.smoothstep(0.45, 0.8, height)  # the highest glow


def draw(frame: mc.Frame) -> None:
    angle = 0.5 + 0.08 * frame.time
    frame.look(mc.Camera(position=(4.6 * sin(angle), 5.0, 4.6 * cos(angle)), fov_y=0.52, far=40))
    frame.post.occlusion, frame.post.occlusion_radius = 1.0, 0.6
    arrange(COLUMNS, frame.time)
    COLUMN.set_instances(COLUMNS)
    DAY.draw(frame, [mc.Prop(COLUMN, PAINT)])


show = mc.Show(draw, aspect=16 / 9)
