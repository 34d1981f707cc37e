"""Kinetic type with the built-in font. For your own, write `mc.Font("Brand.otf")`."""

from math import sin

import microcosm64 as mc

BOLD, LIGHT = mc.Font(weight=650), mc.Font(weight=300)
PINK, BLUE = mc.Vec3(1.0, 0.25, 0.55), mc.Vec3(0.2, 0.75, 1.0)
WORDS = (
    "Every letter is drawn from its curves, so it is sharp at any size, "
    "and each one can move by itself. Ça va? ¡Olé!"
)


def draw(frame: mc.Frame) -> None:
    t, canvas = frame.time % 6, frame.canvas

    def spring_in(letter: mc.Element) -> None:
        arrived = mc.smoothstep(0, 0.5, min(t, 6 - t) - 0.08 * letter.index)
        wave = sin(3 * t - 0.7 * letter.index)
        letter.offset, letter.angle = (0, 0.05 * wave - 0.6 * (1 - arrived)), 0.06 * wave
        letter.scale, letter.opacity = (arrived, 2 - arrived), arrived
        letter.color = mc.lerp(PINK, BLUE, letter.index / (letter.count - 1))

    canvas.rectangle(color="#0b0a1a")
    hollow = {"color": (0, 0, 0, 0), "outline": 0.004, "outline_color": "#35306a"}
    canvas.text(BOLD, "&", at=(0.62, -0.1), size=1.6, angle=0.03 * t, **hollow)
    canvas.text(LIGHT, "MICROCOSM", at=(0.5, 0.8), size=0.05, align="center", tracking=0.15 * t)
    halo = {"glow": 0.3, "glow_color": "#7040ff90"}
    canvas.text(
        BOLD, "Greetings", at=(0.5, 0.47), size=0.28, align="center", each=spring_in, **halo
    )
    canvas.text(LIGHT, WORDS, at=(0.5, 0.27), size=0.052, align="center", width=0.62, leading=1.4)


show = mc.Show(draw, aspect=16 / 9)
