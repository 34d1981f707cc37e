"""Saturation at four times the song's rate, where its harmonics have room and do not alias.

The rate is doubled twice and halved twice. Each filter for that is an elliptic half-band made of
two chains of all-passes, which work on alternate samples (Valenzuela and Constantinides, 1983).
"""

from math import sqrt
from typing import Annotated

from microcosm64.audio import dsp
from microcosm64.audio.units import SmoothEffect
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record

# Each is its poles' squared radii. Both are flat up to 20 kHz, and stop over 100 dB.
_STEEP = (
    *(0.037365117, 0.139361825, 0.281346011, 0.436261827),
    *(0.584461171, 0.717065430, 0.834582044, 0.944304069),
)
_GENTLE = 0.04538463, 0.180256371, 0.407444223, 0.754886302


@record
class _Side:
    up: Annotated[Array[float], 8]
    up_again: Annotated[Array[float], 8]
    down_first: Annotated[Array[float], 8]
    down: Annotated[Array[float], 8]
    offset: float


@record
class Saturator:
    drive_db: float
    bias: float
    gain_db: float
    mix: float
    _sides: Annotated[Array[_Side], 2]

    if __debug__:
        RANGES = {"drive_db": (-24, 48), "bias": (0, 1), "gain_db": (-48, 24), "mix": (0, 1)}


def _chains(
    poles: tuple[float, ...], states: Array[float], first: float, second: float
) -> tuple[float, float]:
    for index, pole in enumerate(poles):
        passed = pole * first + states[index]
        states[index] = first - pole * passed
        first, second = second, passed  # the poles belong to the two chains in turn
    return first, second


def _halved(poles: tuple[float, ...], states: Array[float], early: float, late: float) -> float:
    first, second = _chains(poles, states, late, early)
    return (first + second) / 2


def _curve(x: float) -> float:
    return x / sqrt(1 + x * x)


def _shaped(own: Saturator, x: float, drive: float, wet: float) -> float:
    """The dry signal is mixed in here, so that it has been delayed as the wet one has."""
    return (_curve(x * drive + own.bias) - _curve(own.bias)) * wet + x * (1 - own.mix) + dsp.TINY


def _at_twice_the_rate(own: Saturator, side: _Side, x: float, drive: float, wet: float) -> float:
    early, late = _chains(_GENTLE, side.up_again, x, x)
    early, late = _shaped(own, early, drive, wet), _shaped(own, late, drive, wet)
    return _halved(_GENTLE, side.down_first, early, late)


@kernel
def saturate(own: Saturator, samples: Array[f32]) -> None:
    drive, wet = dsp.gain(own.drive_db), dsp.gain(own.gain_db) * own.mix
    for n in range(len(samples)):
        side, x = own._sides[n % 2], samples[n] * 1.0 + dsp.TINY
        early, late = _chains(_STEEP, side.up, x, x)
        early = _at_twice_the_rate(own, side, early, drive, wet)
        late = _at_twice_the_rate(own, side, late, drive, wet)
        x = _halved(_STEEP, side.down, early, late)
        side.offset += (x - side.offset) * 0.0005  # the DC that a bias makes: 3.5 Hz
        samples[n] = x - side.offset


SATURATOR = SmoothEffect(saturate, Saturator(12, 0, -6, 1))  # type: ignore[call-arg]
