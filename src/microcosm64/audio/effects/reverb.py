"""Two reverbs on one feedback delay network (Jot, 1991), which Householder's matrix mixes.

Every line lives in one ring that moves past them all, each in a stretch of 6,000 samples.
"""

from typing import Annotated

from microcosm64.audio import dsp
from microcosm64.audio.units import Effect, SmoothEffect
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.platform.sink import SAMPLE_RATE

_MEMORY = 2**18
_LINES, _DIFFUSERS, _STRETCH = 12, 3, 6000
_PRE_DELAY_STRETCH = 50_000
_MOST_SWING_FRAMES = 24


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


@record
class Hall:
    decay_s: float
    damping_hz: float
    dry: float
    wet: float
    pre_delay_s: float
    modulation: float
    low_cut_hz: float
    _at: int
    _bass: Annotated[Array[float], 2]
    _inputs: Annotated[Array[float], 2]
    _gains: Annotated[Array[float], _LINES]
    _damped: Annotated[Array[float], _LINES]
    _lags: Annotated[Array[float], _LINES + 1]
    """Each line's, and then the pre-delay's."""
    _drifts: Annotated[Array[float], _LINES + 1]
    _memory: Annotated[Array[f32], _MEMORY]

    if __debug__:
        RANGES = Reverb.RANGES | {"wet": (0, 1), "pre_delay_s": (0, 1), "modulation": (0, 1)}
        RANGES["low_cut_hz"] = 10, 2000


def _line_frames(line: int) -> int:
    """From 34 to 117 ms. On a parabola, so that few sums of two lengths are alike."""
    return 1493 + line * (214 + 11 * line)


def _diffuse(own: Reverb | Hall, side: int, x: float, bass_smoothing: float) -> None:
    """Make a side's input to the lines."""
    own._bass[side] += (x - own._bass[side]) * bass_smoothing + dsp.TINY
    x -= own._bass[side]  # a wash of bass is only mud
    for step in range(_DIFFUSERS):  # all-passes smear each hit's edge
        stage = 2 * step + side
        head = own._at - _STRETCH * (_LINES + stage)
        delayed = own._memory[(head - 113 - 94 * stage) % _MEMORY] * 1.0
        x -= 0.65 * delayed
        own._memory[head % _MEMORY] = x
        x = delayed + 0.65 * x
    own._inputs[side] = x


def _damp(own: Reverb | Hall, line: int, oldest: float, smoothing: float) -> None:
    own._damped[line] += (oldest * own._gains[line] - own._damped[line]) * smoothing


def _feed_back(own: Reverb | Hall) -> tuple[float, float]:
    """Gives the left and the right, each of which is six lines, added and taken away in turn."""
    total = left = right = 0.0
    for line in range(_LINES):
        total += own._damped[line]
        left, right = own._damped[line] - right, left
    common = dsp.TINY - total * (2 / _LINES)
    for line in range(_LINES):  # each feeds the next, or it would mostly hear itself
        head = own._at - _STRETCH * (line + 1 if line < _LINES - 1 else 0)
        own._memory[head % _MEMORY] = own._damped[line] + common + own._inputs[line % 2]
    return left * 0.25, right * 0.25


@kernel
def reverberate(own: Reverb, samples: Array[f32]) -> None:
    smoothing, bass_smoothing = dsp.smoothing(own.damping_hz), dsp.smoothing(180.0)
    for line in range(_LINES):
        own._gains[line] = dsp.fall(_line_frames(line) / SAMPLE_RATE, own.decay_s)
    for n in range(len(samples) // 2):
        own._at += 1
        for side in range(2):
            _diffuse(own, side, samples[2 * n + side] * 1.0, bass_smoothing)
        for line in range(_LINES):
            oldest = own._memory[(own._at - _STRETCH * line - _line_frames(line)) % _MEMORY]
            _damp(own, line, oldest * 1.0, smoothing)
        left, right = _feed_back(own)
        samples[2 * n] = samples[2 * n] * own.dry + left
        samples[2 * n + 1] = samples[2 * n + 1] * own.dry + right


def _read(own: Hall, head: int, lag: float) -> float:
    near = own._memory[(head - int(lag)) % _MEMORY] * 1.0
    return near + (own._memory[(head - int(lag) - 1) % _MEMORY] - near) * (lag - int(lag))


@kernel
def reverberate_hall(own: Hall, samples: Array[f32]) -> None:
    """Each line's length wanders at a rate of its own, so that no resonance rings for long."""
    smoothing, bass_smoothing = dsp.smoothing(own.damping_hz), dsp.smoothing(own.low_cut_hz)
    frames = len(samples) // 2
    for line in range(_LINES + 1):
        lag = own.pre_delay_s * SAMPLE_RATE
        if line < _LINES:
            own._gains[line] = dsp.fall(_line_frames(line) / SAMPLE_RATE, own.decay_s)
            wave = dsp.sine((own._at + frames) * (0.31 + 0.07 * line) / SAMPLE_RATE + 0.3 * line)
            lag = _line_frames(line) + _MOST_SWING_FRAMES * own.modulation * wave
        if not own._at:
            own._lags[line] = lag
        own._drifts[line] = dsp.drift(own._lags[line], lag, frames)
    for n in range(frames):
        own._at += 1
        for line in range(_LINES + 1):
            own._lags[line] += own._drifts[line]
        for side in range(2):
            head = own._at + _PRE_DELAY_STRETCH * (side + 1)
            own._memory[head % _MEMORY] = samples[2 * n + side]
            _diffuse(own, side, _read(own, head, own._lags[_LINES]), bass_smoothing)
        for line in range(_LINES):
            _damp(own, line, _read(own, own._at - _STRETCH * line, own._lags[line]), smoothing)
        left, right = _feed_back(own)
        samples[2 * n] = samples[2 * n] * own.dry + left * own.wet
        samples[2 * n + 1] = samples[2 * n + 1] * own.dry + right * own.wet


REVERB = Effect(reverberate, Reverb(2.5, 6000))  # type: ignore[call-arg]
HALL = SmoothEffect(reverberate_hall, Hall(2.5, 7000, 0, 1, 0.025, 0.4, 180))  # type: ignore[call-arg]
