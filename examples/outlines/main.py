"""Toys in ink, by the post effect in outlines.py."""

import microcosm64 as mc

from .outlines import Outlines

GROUND = mc.Prop(mc.GpuMesh(mc.mesh.plane(300)), mc.Material((0.75, 0.66, 0.5), roughness=1))
KNOT = mc.GpuMesh(mc.mesh.torus_knot(scale=0.9, tube=0.22, sides=28))
BLOCK = mc.GpuMesh(mc.mesh.rounded_box((0.5, 0.5, 0.5), rounding=0.03))
RED, TEAL = mc.Material((0.8, 0.1, 0.05), roughness=0.8), mc.Material((0.05, 0.45, 0.5))
NOON = mc.Daylight((-0.4, 0.8, 0.6), sky_color=(0.2, 0.35, 0.6), clouds=0)


def draw(frame: mc.Frame) -> None:
    frame.look(mc.Camera(position=(0, 3.6, 6.5), target=(0, 0.9, 0), fov_y=0.6))
    frame.post.effects = [Outlines()]
    turn = mc.Quat.euler(0, 0.3 * frame.time, 0)
    props = [GROUND, mc.Prop(KNOT, RED, mc.Mat4.trs((0, 1.3, 0), turn))]
    for place in (-2.4, 0.5, 0.3), (2.3, 0.5, -0.2), (2.4, 1.5, -0.3):
        props.append(mc.Prop(BLOCK, TEAL, mc.Mat4.trs(place, mc.Quat.euler(0, sum(place), 0))))
    NOON.draw(frame, props)


show = mc.Show(draw, aspect=16 / 9)
