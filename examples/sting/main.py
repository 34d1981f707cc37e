"""A six-second logo sting: an SVG, type, a model, and sparks that answer the music's bass.

microcosm render examples/sting -o sting.mp4 --size 1080x1920
microcosm render examples/sting -o sting.mov --size 1080x1920 --alpha

The scripts beside it made the font, the model and the music.
"""

from math import pi

import microcosm64 as mc

BRAND, CREAM, LANDS_S = "#ff5a1f", "#f6ead0", 2.0
LOGO, DISPLAY, SMALL_PRINT = mc.Svg("logo.svg"), mc.Font("starfair.ttf"), mc.Font(weight=500)
PIECES = [
    (mc.GpuMesh(piece.extruded(0.1, bevel=0.012)), mc.Material(piece.base_color, clearcoat=1))
    for piece in LOGO.pieces()
]
planet = mc.Model("planet.glb")
TILT = mc.Mat4.trs((0, 0.15, 0), mc.Quat.euler(0.25, 0, 0.3), 0.8)
HEAT = [(12, 6, 2), (6, 1.5, 0.25), (2, 0.25, 0.03)]
sparks = mc.Particles(
    500, mc.mesh.torus(0.98, 0.02), bursts=[], life=(0.4, 1.2), spread=pi, speed=(0.5, 3),
    drag=2, size=0.003, color=HEAT, streak_s=0.04,
)  # fmt: skip
HALO = mc.Mat4.translation((0, 2.3, -0.2)) @ mc.Mat4.rotation((1, 0, 0), pi / 2)
GLOW = mc.Material((1, 1, 1), unlit=True, blend="add")

key = mc.RectLight((-4, 5, 6), (70, 64, 56), target=(0, 1, 0), size=(4, 4), shadow=True)
rim = mc.TubeLight((3.5, -1, -2), (3.5, 4, -2), (8, 16, 30), radius=0.2, visible=False)
flash = mc.PointLight((0, 1.2, 1), (0, 0, 0), radius=0.3)
world = mc.World([key, rim, flash], environment=(0.1, 0.1, 0.14), background=False)


def draw(frame: mc.Frame) -> None:
    t = frame.time
    arrived = mc.ease.out_cubic(mc.phase(t, 0, LANDS_S))
    frame.look(mc.Camera((0, 1.6, 9), (0, 0.6, 0), fov_y=0.72), clear=(0.004, 0.007, 0.022))
    frame.post.occlusion, frame.post.occlusion_radius = 1, 0.4
    frame.post.chromatic_aberration = 0  # its fringes would show against a client's background

    sparks.bursts = frame.onsets(30, 150)
    flash.color = mc.Vec3(4, 1.4, 0.3) * frame.level(30, 150)
    spin = mc.Mat4.rotation((0, 1, 0), 0.4 * t + 2 * arrived)
    props = [*planet.props(place=TILT @ spin), mc.Prop(sparks, GLOW, HALO)]
    for n, (mesh, paint) in enumerate(PIECES):
        turn = mc.Quat.euler(0, (1 - arrived) * pi * (2 * n - 1) + 0.12 * (t - 4), 0)
        props.append(mc.Prop(mesh, paint, mc.Mat4.trs((0, 2.3, 0), turn, 0.4 + 1.6 * arrived)))
    world.draw(frame, props)

    def rise(letter: mc.Element) -> None:
        letter.opacity = mc.phase(t, 0.8 + 0.07 * letter.index, 0.5)
        letter.offset = 0, -0.5 * (1 - letter.opacity) ** 3

    canvas, spaced = frame.canvas, {"align": "center", "tracking": 0.08, "color": CREAM}
    canvas.text(DISPLAY, "STARFAIR", at=(0.5, 0.18), size=0.085, each=rise, **spaced)
    canvas.rectangle((0.5 - 0.38 * arrived, 0.15), (0.5 + 0.38 * arrived, 0.156), color=BRAND)
    shown = mc.phase(t, LANDS_S, 0.5)
    canvas.text(SMALL_PRINT, "Open all night", at=(0.5, 0.105), size=0.03, opacity=shown, **spaced)


show = mc.Show(draw, music="music.ogg", duration=6, aspect=9 / 16)
