"""The hero bounces along a greeting. Each bar of the tune starts with its three syllables."""

import microcosm64 as mc

from ..common.procedural import Procedural
from ..common.stage import stage
from ..common.timing import ease, hop, wobble
from ..song import SONG
from .letters import word
from .scene import Toys

LEFT, TOP, RADIUS = -10.2, 2.2, 0.9
SYLLABLES = 2.4, 7, 15
"""Where the hero lands on each, from the word's left end."""
TIMES = [note.time for note in SONG.notes("greeting")]
# After the three, the notes that are left in a bar take it back.
LANDINGS = [0, 1, 2, 2, 1, 0, 1, 2, 2, 1, 0, 1, 2, 2, 1, 0, 0, 1, 2, 2, 1, 1]

# fmt: off
CAMERA = mc.Rail(
    # bar   eye             target          fov   blur
    (139,   -4, 1, 21,      -0.5, 4, 2,      0.78, 3),
    (142.3, 2, 1, 21,       0.5, 4, 2,       0.78, 3),
    (143.6, 0, 4, 21,       0, 2.6, 2,       0.78, 3),
)
# fmt: on


def bounce(time: float) -> mc.Vec3:
    index, phase, length_s = hop(TIMES, time)
    x = mc.lerp(SYLLABLES[LANDINGS[index]], SYLLABLES[LANDINGS[index + 1]], phase)
    place = mc.Vec3(LEFT + x, TOP + RADIUS * 0.8, 2)
    if index == len(TIMES) - 2:  # the last leap is down to us
        place = place.lerp((0, RADIUS * 0.85, 10.5), phase)
    return place + mc.Vec3(0, 14 * length_s * phase * (1 - phase), 0)


class EndCard(mc.Scene):
    lines = 2160

    def __init__(self, toys: Toys) -> None:
        self._toys = toys

    def load(self) -> None:
        self._greeting = Procedural("toys/letters", word("HELLO WORLD"), cell_px=0, cutout=0.5)

    def draw(self, frame: mc.Frame) -> None:
        time, squash = frame.show_time, wobble(frame.since("greeting"))
        stage.look(frame, CAMERA.at(frame.bar), 400)
        frame.post.fade = ease(frame, "coda", 0, 0.25) * ease(frame, "coda", 5, 4.55)
        heading = (bounce(time + 0.15) - bounce(time - 0.15)).x
        hero = stage.hero.prop(
            bounce(time),
            (0.05 * heading, 0, 1),
            RADIUS,
            squash,
            wink=mc.smoothstep(0.45, 0.6, time - TIMES[-1]),
            gaze=(0.25 * heading, 0),
            joy=1,
        )
        struck = SYLLABLES[LANDINGS[hop(TIMES, time)[0]]], squash
        greeting = self._greeting.prop(
            mc.Mat4.translation((LEFT, 0, 2)), False, built_to=99, struck=struck
        )
        sun_height = 0.15 - 0.2 * ease(frame, "coda", 1.5, 5.5)
        self._toys.city.lamp.color = 0, 0, 0
        self._toys.city.draw(frame, [hero, greeting], sun_height)
