"""An SVG logo and a word in all three forms: extruded, as a flat card, and on the canvas."""

from math import pi, sin

import microcosm64 as mc

LOGO, FONT = mc.Svg("kite.svg"), mc.Font(weight=800)
PIECES = [
    (
        mc.GpuMesh(piece.extruded(0.12, bevel=0.008)),
        mc.Material(piece.base_color, roughness=0.35, clearcoat=1),
    )
    for piece in LOGO.pieces()
]
NAME = mc.GpuMesh(FONT.typeset("kite").extruded(0.16, bevel=0.015))
SILVER = mc.Material((0.9, 0.9, 0.95), metallic=0.7, roughness=0.3)
FLAT = mc.Mat4.translation((0.2, 0.002, 0.85)) @ mc.Mat4.rotation((1, 0, 0), -pi / 2)
STAGE = [
    mc.Prop(mc.GpuMesh(mc.mesh.plane(200)), mc.Material((0.03, 0.04, 0.07), roughness=0.6)),
    mc.Prop(NAME, SILVER, mc.Mat4.translation((-0.3, 0.01, 0))),
    mc.card(FONT.typeset("made to fly", align="center"), FLAT @ mc.Mat4.scaling(0.36)),
]
world = mc.World([mc.Sun((-0.5, 0.8, 0.7), (2.2, 2.1, 2), shadow=True)], (0.1, 0.13, 0.2))


def draw(frame: mc.Frame) -> None:
    t = frame.time
    frame.look(mc.Camera((1.2 * sin(0.3 * t), 1.5, 4), (0.1, 0.3, 0.1), fov_y=0.52))
    stand = mc.Mat4.translation((-0.92, 0.52, 0)) @ mc.Mat4.rotation((0, 1, 0), 0.5 * sin(t - 2))
    world.draw(frame, STAGE + [mc.Prop(mesh, paint, stand) for mesh, paint in PIECES])
    frame.canvas.paint(LOGO, at=(0.93, 0.12), size=0.14)


show = mc.Show(draw, aspect=16 / 9)
