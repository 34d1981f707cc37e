"""Ready-made effects. `replace` changes their knobs."""

from typing import Annotated

from microcosm64.audio import dsp
from microcosm64.audio.units import Effect
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.platform.sink import SAMPLE_RATE

__all__ = ["DELAY", "DRIVE", "FILTER", "REVERB"]

_MEMORY = 2**18
"""Samples in the ring that holds all of an effect's delay lines."""
_LINES, _DIFFUSERS = 12, 3


def _smoothing(cutoff_hz: float) -> float:
    """The share of the way to its input that a one-pole low-pass goes in each sample."""
    return 1 - dsp.fall(0.9096 * cutoff_hz, SAMPLE_RATE)  # 2 pi / ln 1000


@record
class Sweep:
    kind: int
    cutoff_hz: float
    resonance: float
    _cutoff_hz: float
    _filter: dsp.Filter

    if __debug__:
        RANGES = {"kind": (0, 2), "cutoff_hz": (10, 22050), "resonance": (0, 1)}


@kernel
def sweep(own: Sweep, samples: Array[f32]) -> None:
    own._cutoff_hz = own._cutoff_hz or own.cutoff_hz
    for n in range(0, len(samples), 2):
        if n % 64 == 0:
            own._cutoff_hz *= (own.cutoff_hz / own._cutoff_hz) ** 0.03
            dsp.tune(own._filter, own.kind, own._cutoff_hz, own.resonance)
        left, right = dsp.filtered(own._filter, samples[n] * 1.0, samples[n + 1] * 1.0)
        samples[n], samples[n + 1] = left, right


@record
class Drive:
    amount: float

    if __debug__:
        RANGES = {"amount": (0, 100)}


@kernel
def drive(own: Drive, samples: Array[f32]) -> None:
    for n in range(len(samples)):
        samples[n] = dsp.soft_clip(samples[n] * 1.0, own.amount)


@record
class Delay:
    time_s: float
    feedback: float
    damping_hz: float
    dry: float
    _at: int
    _left: float
    _right: float
    _memory: Annotated[Array[f32], _MEMORY]

    if __debug__:
        RANGES = {"time_s": (0.001, 2.9), "feedback": (0, 0.99), "dry": (0, 1)}
        RANGES["damping_hz"] = 10, 22050


@kernel
def ping_pong(own: Delay, samples: Array[f32]) -> None:
    """The first echo is on the left, and each one after is on the other side and duller."""
    lag, smoothing = 2 * int(own.time_s * SAMPLE_RATE + 0.5), _smoothing(own.damping_hz)
    for n in range(0, len(samples), 2):
        at = own._at = (own._at + 2) % _MEMORY
        own._left += (own._memory[(at - lag) % _MEMORY] - own._left) * smoothing
        own._right += (own._memory[(at - lag + 1) % _MEMORY] - own._right) * smoothing
        fresh = (samples[n] * 1.0 + samples[n + 1]) / 2 + dsp.TINY
        own._memory[at] = fresh + own._right * own.feedback
        own._memory[at + 1] = own._left * own.feedback
        samples[n] = samples[n] * own.dry + own._left
        samples[n + 1] = samples[n + 1] * own.dry + own._right


@record
class Reverb:
    decay_s: float
    damping_hz: float
    dry: float
    _at: int
    _bass: Annotated[Array[float], 2]
    _inputs: Annotated[Array[float], 2]
    _gains: Annotated[Array[float], _LINES]
    _damped: Annotated[Array[float], _LINES]
    _memory: Annotated[Array[f32], _MEMORY]

    if __debug__:
        RANGES = {"decay_s": (0.1, 100), "damping_hz": (10, 22050), "dry": (0, 1)}


def _line_frames(line: int) -> int:
    """From 34 to 117 ms. On a parabola, so that few sums of two lengths are alike."""
    return 1493 + line * (214 + 11 * line)


@kernel
def reverberate(own: Reverb, samples: Array[f32]) -> None:
    """A feedback delay network (Jot, 1991): twelve lines that Householder's matrix mixes.

    Every line lives in one ring that moves past them all, each in a stretch of 6,000 samples.
    """
    smoothing, bass_smoothing = _smoothing(own.damping_hz), _smoothing(180.0)
    for line in range(_LINES):
        own._gains[line] = dsp.fall(_line_frames(line) / SAMPLE_RATE, own.decay_s)
    for n in range(0, len(samples), 2):
        at = own._at = own._at + 1
        for side in range(2):
            own._bass[side] += (samples[n + side] - own._bass[side]) * bass_smoothing + dsp.TINY
            x = samples[n + side] - own._bass[side]  # a wash of bass is only mud
            for stage in range(side, 2 * _DIFFUSERS, 2):  # all-passes smear each hit's edge
                head = at - 6000 * (_LINES + stage)
                delayed = own._memory[(head - 113 - 94 * stage) % _MEMORY] * 1.0
                x -= 0.65 * delayed
                own._memory[head % _MEMORY] = x
                x = delayed + 0.65 * x
            own._inputs[side] = x
        total = left = right = 0.0
        for line in range(_LINES):
            oldest = own._memory[(at - 6000 * line - _line_frames(line)) % _MEMORY]
            own._damped[line] += (oldest * own._gains[line] - own._damped[line]) * smoothing
            total += own._damped[line]
            left, right = own._damped[line] - right, left  # each side: six lines, in turn + and -
        for line in range(_LINES):  # each feeds the next, or it would mostly hear itself
            fed = own._damped[line] - total * (2 / _LINES) + own._inputs[line % 2] + dsp.TINY
            own._memory[(at - 6000 * ((line + 1) % _LINES)) % _MEMORY] = fed
        samples[n] = samples[n] * own.dry + left * 0.25
        samples[n + 1] = samples[n + 1] * own.dry + right * 0.25


FILTER = Effect(sweep, Sweep(), cutoff_hz=22050)  # type: ignore[call-arg]
DRIVE = Effect(drive, Drive(2))
DELAY = Effect(ping_pong, Delay(0.375, 0.55, 4000))  # type: ignore[call-arg]
REVERB = Effect(reverberate, Reverb(2.5, 6000))  # type: ignore[call-arg]
