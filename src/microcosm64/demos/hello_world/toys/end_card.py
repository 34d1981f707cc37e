"""The blob bounces along a greeting. Each bar of the tune starts with its three syllables."""

import microcosm64 as mc

from ..common.act import between, hop, wobble
from ..score import SCORE
from ..song import SONG
from .scene import Toys

SYLLABLES = -6.5, -2.4, 4.7
"""Where the blob lands on each."""
RADIUS, TOP = 1.15, 3.65
NOTES = SONG.notes("greeting")
TIMES = [note.time for note in NOTES]
# After the three, the notes that are left in a bar take it back.
LANDINGS = [0, 1, 2, 2, 1, 0, 1, 2, 2, 1, 0, 1, 2, 2, 1, 0, 0, 1, 2, 2, 1, 1]

# fmt: off
CAMERA = mc.Rail(
    (269,    -3, 2.4, 19.5,  -0.6, 3.6, 2,    0.72, 3),
    (275.5,  1.5, 3, 19,     0, 3.7, 2,       0.72, 3),
    (278,    0, 2.4, 17,     0, 2.6, 5,       0.72, 3),
)
# fmt: on


def bounce(time: float) -> mc.Vec3:
    index, phase, length_s = hop(TIMES, time)
    x = mc.lerp(SYLLABLES[LANDINGS[index]], SYLLABLES[LANDINGS[index + 1]], phase)
    place = mc.Vec3(x, TOP + RADIUS * 0.85, 2)
    if index == len(TIMES) - 2:  # the last leap is down to us
        place = place.lerp((0, RADIUS * 0.9, 8), phase)
    return place + mc.Vec3(0, 14 * length_s * phase * (1 - phase), 0)


class EndCard(mc.Scene):
    lines = 2160

    def __init__(self, toys: Toys) -> None:
        self._toys = toys

    def draw(self, frame: mc.Frame) -> None:
        time, toys, since = frame.show_time, self._toys, frame.since("greeting")
        toys.look(frame, CAMERA.at(time))
        frame.post.fade = between(time, "coda", ("coda", 0.25)) * mc.smoothstep(
            SCORE.duration, SCORE.duration - 0.9, time
        )
        struck = [9.0] * 3
        for start, syllable in zip(TIMES, LANDINGS, strict=False):
            if start <= time:
                struck[syllable] = time - start
        here = bounce(time)
        toys.blob.place(here, bounce(time - frame.delta), RADIUS)
        toys.draw_world(frame, 1, 0, struck)
        heading = (bounce(time + 0.15) - bounce(time - 0.15)).x
        toys.blob.draw(
            frame,
            ahead=(0.05 * heading, -0.1, 1),
            squash=wobble(since),
            gaze=(0.25 * heading, 0),
            wink=mc.smoothstep(0.45, 0.6, time - TIMES[-1]),
            joy=1,
        )
