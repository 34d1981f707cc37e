"""Depth of field, with keyframes that pull the focus from one pearl to another."""

import microcosm64 as mc

BALL = mc.GpuMesh(mc.mesh.icosphere(1, subdivisions=4))
LAMP = mc.GpuMesh(mc.mesh.icosphere(0.06, subdivisions=1))
LACQUER = mc.Material((0.05, 0.005, 0.012), roughness=0.15, reflections=mc.Mirror(scale=50))
TABLE = mc.Prop(mc.GpuMesh(mc.mesh.plane(200)), LACQUER)
PEARL = mc.Material((0.9, 0.74, 0.66), roughness=0.35, metallic=0.3, clearcoat=1)
SOFTBOX = mc.RectLight((-2.6, 2.6, 1.5), (18, 14, 10), size=(2, 1.2), shadow=True)
RIM = mc.RectLight((3, 1.6, -1.5), (1, 2, 5), size=(0.5, 2), visible=False)
NIGHT = mc.World([SOFTBOX, RIM], environment=(0.03, 0.016, 0.03))

STRING = mc.Spline(
    [(-1.5, 0.2, 2.2), (0.2, 0.2, 1.3), (0.9, 0.2, -0.6), (-0.4, 0.2, -2.4), (-2.4, 0.2, -3)]
)
PEARLS = [mc.Prop(BALL, PEARL, mc.Mat4.trs(STRING.at(n / 19), scale=0.2)) for n in range(20)]
FOCUS = mc.Track(
    [(0, 3.0), (3, 3.0), (5, 6.5, mc.ease.in_out_cubic), (7, 6.5), (9, 3.0, mc.ease.in_out_cubic)]
)

LAMPS, rng = mc.records(mc.Instance, 40), mc.Rng(4)
for lamp in LAMPS:
    lamp.model[:] = mc.Mat4.translation(
        (rng.uniform(-8, 8), rng.uniform(0.1, 2.4), rng.uniform(-14, -8))
    )
    lamp.color[:] = 1, rng.uniform(0.25, 0.55), rng.uniform(0.05, 0.2), rng.uniform(4, 22)
LAMP.set_instances(LAMPS)
LIGHTS = mc.Prop(LAMP, mc.Material((1, 1, 1)), casts_shadow=False)


def draw(frame: mc.Frame) -> None:
    frame.look(
        mc.Camera(position=(frame.time * 0.06 - 0.3, 0.9, 4.4), target=(0, 0.42, 0), fov_y=0.5)
    )
    frame.post.depth_of_field, frame.post.focus = 42.0, FOCUS.at(frame.time)
    frame.post.occlusion, frame.post.occlusion_radius = 1.0, 0.4
    NIGHT.draw(frame, [TABLE, LIGHTS, *PEARLS])


show = mc.Show(draw, duration=10, aspect=16 / 9)
