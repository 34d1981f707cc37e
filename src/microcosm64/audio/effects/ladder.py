"""A four-pole low-pass of 24 dB an octave: Moog's ladder, with no delay in its feedback.

Zavalishin, The Art of VA Filter Design, chapter 5.
"""

from math import sqrt
from typing import Annotated

from microcosm64.audio import dsp
from microcosm64.audio.units import SmoothEffect
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record

_MOST_FEEDBACK = 3.95
"""At 4 it would ring for ever."""


@record
class Ladder:
    cutoff_hz: float
    resonance: float
    drive: float
    _states: Annotated[Array[float], 8]

    if __debug__:
        RANGES = {"cutoff_hz": (10, 22050), "resonance": (0, 1), "drive": (0, 100)}


def ladder_block(
    states: Array[float], samples: Array[float], cutoff_hz: float, resonance: float, drive: float
) -> None:
    """Stereo frames in place. `states` has four for each side."""
    warp, feedback = dsp.warped(cutoff_hz), _MOST_FEEDBACK * resonance
    share = warp / (1 + warp)
    solved = 1 / (1 + feedback * share * share * share * share)
    for n in range(len(samples)):
        side, held = n % 2, 0.0
        for stage in range(4):  # what the output would be with no input
            held = held * share + states[2 * stage + side]
        # Feedback thins the bass, of which half is given back.
        x = (samples[n] * (1 + feedback / 2) - feedback * (1 - share) * held) * solved + dsp.TINY
        if drive:
            x *= sqrt((1 + drive) / (1 + drive * drive * x * x))
        for stage in range(4):
            rise = (x - states[2 * stage + side]) * share
            x = states[2 * stage + side] + rise
            states[2 * stage + side] = x + rise
        samples[n] = x


@kernel
def low_pass_steeply(own: Ladder, samples: Array[f32]) -> None:
    ladder_block(own._states, samples, own.cutoff_hz, own.resonance, own.drive)


LADDER = SmoothEffect(low_pass_steeply, Ladder(2000, 0.3, 0))  # type: ignore[call-arg]
