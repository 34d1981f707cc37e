"""A pass of your own: glass that bends a copy of the picture so far."""

from math import cos, sin, tau

import microcosm64 as mc

CONE, DROP = (
    mc.GpuMesh(mc.mesh.cone(0.32, 1.3)),
    mc.GpuMesh(mc.mesh.icosphere(1, 5).displace(0.16, 0.9, seed=2)),
)
PROPS = [mc.Prop(mc.GpuMesh(mc.mesh.plane(300)), mc.Material((0.3, 0.2, 0.14), roughness=0.5))]
for n in range(24):
    paint = mc.Material(
        [0.36 + 0.34 * cos(n / 8 * tau + shift) for shift in (0, 2.1, 4.2)], roughness=0.3
    )
    place = 3.2 * sin(n / 24 * tau), 0.65, 3.2 * cos(n / 24 * tau) - 0.5
    if place[2] < 1:
        PROPS.append(mc.Prop(CONE, paint, mc.Mat4.translation(place)))

DAY = mc.Daylight(shadow=mc.SunShadow(5))
UNSEEN = mc.Material(fragment="unseen.frag")  # for the drop's shadow alone
BEHIND = mc.PictureCopy()
GLASS = mc.Program("glass.vert", "glass.frag")


def draw(frame: mc.Frame) -> None:
    frame.look(
        mc.Camera(position=(0.8 * sin(0.3 * frame.time), 1.3, 5.5), target=(0, 1.05, 0), fov_y=0.6)
    )
    frame.post.occlusion = 0.8
    model = mc.Mat4.trs((0, 1.0, 1), mc.Quat.euler(0.3 * frame.time, 0.4 * frame.time, 0), 0.85)
    DAY.draw(frame, [*PROPS, mc.Prop(DROP, UNSEEN, model)])
    DROP.draw(GLASS, model=model, behind=BEHIND.take(frame))


show = mc.Show(draw, aspect=16 / 9)
