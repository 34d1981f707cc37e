"""A lit, shadowed, animated scene: meshes, materials, a camera and the post stack."""

from math import cos, sin, tau

import microcosm64 as mc

KNOT = mc.GpuMesh(mc.mesh.torus_knot(scale=0.95, tube=0.19, sides=28))
PLINTH = mc.GpuMesh(mc.mesh.rounded_box((0.85, 0.2, 0.85), rounding=0.2))
BALL = mc.GpuMesh(mc.mesh.icosphere(0.3, subdivisions=4))
PILLAR = mc.GpuMesh(mc.mesh.rounded_box((0.3, 2.4, 0.3), rounding=0.15))
GROUND = mc.GpuMesh(mc.mesh.plane(300))

GOLD = mc.Material((1.0, 0.55, 0.22), metallic=1, roughness=0.16)
STONE = mc.Material((0.42, 0.33, 0.26), roughness=0.7)
SLATE = mc.Material((0.1, 0.09, 0.09), roughness=0.2, reflections=mc.Mirror())
GLAZES = [
    mc.Material(c, clearcoat=1) for c in [(0.0, 0.2, 0.25), (0.7, 0.66, 0.6), (0.5, 0.02, 0.02)]
]
COURT = [mc.Prop(GROUND, SLATE), mc.Prop(PLINTH, STONE, mc.Mat4.translation((0, 0.18, 0)))]
for n in range(18):
    place = mc.Mat4.rotation((0, 1, 0), n / 18 * tau) @ mc.Mat4.translation((8.5, 2.3, 0))
    COURT.append(mc.Prop(PILLAR, STONE, place))

SKY = mc.Sky((-0.8, 0.06, 0.4), intensity=3.6)
# The knot and the balls reflect the court, which the probe has seen from where the knot stands.
PROBE = mc.ReflectionProbe((0, 1.6, 0), (-9, 0, -9), (9, 30, 9), COURT)
EVENING = mc.World([SKY.sun], SKY, mc.Fog(0.003, anisotropy=0.8), probes=[PROBE])


def draw(frame: mc.Frame) -> None:
    t = frame.time
    eye = (6.2 * sin(0.12 * t), 1.4, 6.2 * cos(0.12 * t))
    frame.look(mc.Camera(position=eye, target=(0, 1.15, 0), fov_y=0.68))
    frame.post.occlusion, frame.post.depth_of_field = 1.0, 9.0

    spin = mc.Quat.euler(0.2 * sin(t), 0.5 * t, 0.3)
    props = [*COURT, mc.Prop(KNOT, GOLD, mc.Mat4.trs((0, 1.62, 0), spin))]
    for n in range(9):
        angle, hop = n / 9 * tau + 0.2 * t, max(sin(2 * t - n * 0.7), 0) ** 4
        place = (2 * cos(angle), 0.3 + 0.5 * hop, 2 * sin(angle))
        props.append(mc.Prop(BALL, GLAZES[n % 3], mc.Mat4.translation(place)))
    EVENING.draw(frame, props)


show = mc.Show(draw, aspect=16 / 9)
