"""A mesh with no vertex data: its vertex shader grows a sea shell from `gl_VertexID`."""

import microcosm64 as mc

ALONG, AROUND = 500, 40
CORNERS = 0, 1, AROUND + 1, 1, AROUND + 2, AROUND + 1
IDS = [
    row * (AROUND + 1) + cell + corner
    for row in range(ALONG)
    for cell in range(AROUND)
    for corner in CORNERS
]

SHELL = mc.GpuMesh.procedural(IDS, radius=3)
NACRE = mc.Material(
    (1, 1, 1),
    roughness=0.5,
    clearcoat=1,
    two_sided=True,
    vertex="shell.vert",
    uniforms={"cells": (AROUND, ALONG)},
)
SAND = mc.Prop(mc.GpuMesh(mc.mesh.plane(300)), mc.Material((0.02, 0.14, 0.17), roughness=0.7))
SOFTBOX = mc.RectLight((-3, 4, 1), (26, 23, 19), size=(2.5, 2.5), shadow=True)
RIM = mc.TubeLight((2, 3, -3.5), (4.5, 3, -1), (3, 8, 12), radius=0.1)
STUDIO = mc.World([SOFTBOX, RIM], environment=(0.07, 0.1, 0.13))


def draw(frame: mc.Frame) -> None:
    frame.look(mc.Camera(position=(0, 2.9, 4.6), target=(0, 0.7, 0), fov_y=0.55))
    frame.post.occlusion = 1.0
    lying = mc.Quat.euler(0.0, 0.0, -1.75)
    turned = mc.Mat4.rotation((0, 1, 0), 0.25 * frame.time - 1.2) @ mc.Mat4.trs(
        (1.5, 0.6, 0), lying
    )
    STUDIO.draw(frame, [SAND, mc.Prop(SHELL, NACRE, turned)])


show = mc.Show(draw, aspect=16 / 9)
