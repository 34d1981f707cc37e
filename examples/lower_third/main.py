"""A broadcast caption over a 3D scene. The lens blurs the scene, and the canvas stays exact."""

import microcosm64 as mc

ORANGE, INK = "#ff5a1f", "#10131c"
BOLD, BOOK = mc.Font(weight=700), mc.Font(characters="0123456789.")
BALL, GLAZE = mc.GpuMesh(mc.mesh.icosphere(0.45, 3)), mc.Material((0.03, 0.2, 0.4), roughness=0.2)
PROPS = [mc.Prop(mc.GpuMesh(mc.mesh.plane(60)), mc.Material((0.5, 0.45, 0.4)))]
PROPS += [mc.Prop(BALL, GLAZE, mc.Mat4.translation((n % 4 - 1, 0.45, -n // 2))) for n in range(24)]
DAY = mc.Daylight((-0.6, 0.4, 0.3))


def draw(frame: mc.Frame) -> None:
    t, canvas = frame.time % 6, frame.canvas
    frame.look(mc.Camera((0.3 * t - 2.5, 1.3, 3), (0.4, 0.2, -1), fov_y=0.6))
    frame.post.depth_of_field = 12.0
    DAY.draw(frame, PROPS)

    def shown(delay: float) -> float:
        return mc.smoothstep(delay, delay + 0.6, min(t, 6 - t))

    canvas.shader("scrim.frag", strength=0.7 * shown(0))
    canvas.rectangle((0.06, 0.19), (0.06 + 0.505 * shown(0), 0.32), color=ORANGE, radius=0.015)
    canvas.text(BOLD, "Glazed ceramics", at=(0.08, 0.22), size=0.095, opacity=shown(0.4))
    words = "Twenty-four spheres, fired at 1,280 °C"
    canvas.text(BOOK, words[: round(len(words) * shown(0.8))], at=(0.062, 0.11), size=0.052)
    canvas.rectangle((0.8, 0.85), (0.96, 0.94), color=INK, radius=1, opacity=0.85)
    clock = f"{t:05.2f}"
    canvas.text(BOOK, clock, at=(0.88, 0.895), size=0.06, align="center", valign="middle")


show = mc.Show(draw, aspect=16 / 9)
