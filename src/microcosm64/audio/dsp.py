"""The pieces that instruments and effects are made of. Kernels can call all of these.

A `phase` runs from 0 up to 1 in each cycle, and a `step` is how far it moves in one sample.
"""

from math import exp, pi, sqrt, tan
from typing import Annotated

from microcosm64.kernels.kernel import shared
from microcosm64.kernels.types import Array, f32, record
from microcosm64.math.random import hash_u32
from microcosm64.platform.sink import SAMPLE_RATE

__all__ = [
    "BAND_PASS",
    "HIGH_PASS",
    "LOW_PASS",
    "Filter",
    "envelope",
    "fall",
    "filtered",
    "gain",
    "hz",
    "noise",
    "pulse",
    "saw",
    "sine",
    "soft_clip",
    "triangle",
    "tune",
]

LOW_PASS, BAND_PASS, HIGH_PASS = 0, 1, 2
TINY = 1e-20
"""Added inside a feedback loop, it keeps a dying tail from becoming slow denormal numbers."""
_NO_FRACTION = 2.0**52
"""A float this large has no bits after its point, so adding it rounds to a whole number."""


def hz(pitch: float) -> float:
    """A MIDI pitch's frequency: 69 is A4, at 440 Hz."""
    return 440 * exp((pitch - 69) * 0.05776226504666211)


def gain(decibels: float) -> float:
    return exp(decibels * 0.11512925464970229)


@shared
def fall(time_s: float, decay_s: float) -> float:
    """From 1, down by 60 dB in each `decay_s`."""
    return exp(-6.907755 * time_s / (decay_s + 1e-9)) if time_s <= 4 * decay_s else 0.0


def envelope(
    time_s: float,
    length_s: float,
    attack_s: float,
    decay_s: float,
    sustain: float,
    release_s: float,
) -> float:
    """A straight attack, a `fall` towards `sustain`, and from `length_s` a `fall` to silence."""
    held_s = min(time_s, length_s)
    if held_s < attack_s:
        level = held_s / attack_s
    else:
        level = sustain + (1 - sustain) * fall(held_s - attack_s, decay_s)
    return level * fall(time_s - held_s, release_s)


def wrapped(phase: float) -> float:
    """`phase - int(phase)` for one that is not negative, in a form that a loop can vectorise."""
    rest = phase - (phase + _NO_FRACTION - _NO_FRACTION)
    return rest + 1 if rest < 0 else rest


def sine(phase: float) -> float:
    """Of any phase. A polynomial on a folded triangle, with its error below -110 dB."""
    x = 4 * abs(wrapped(abs(phase - 0.25)) - 0.5) - 1
    squared = x * x
    return x * (1.570791 - squared * (0.6458928 - squared * (0.0794343 - squared * 0.0043331)))


def rounding(distance: float, step: float, is_corner: bool) -> float:
    """What smoothing by a cubic B-spline adds to a unit jump, or corner, that far away in phase.

    The usual polyBLEP, of two samples, leaves aliases at -50 dB on a high saw. This spans four,
    and leaves them below -70 dB (Valimaki, Pekonen and Nam, 2012).
    """
    outer = 2 - distance / step
    inner = max(outer - 1, 0.0)
    far, near = outer * outer * outer * outer, 4 * inner * inner * inner * inner
    return (far * outer - near * inner) * step / 120 if is_corner else (far - near) / 24


def saw(phase: float, step: float) -> float:
    """Rising from -1 to 1, and band-limited."""
    value = 2 * phase - 1
    if phase < 2 * step:
        value += 2 * rounding(phase, step, False)
    if 1 - phase < 2 * step:
        value -= 2 * rounding(1 - phase, step, False)
    return value


def pulse(phase: float, step: float, width: float) -> float:
    """Band-limited, with a mean of 0. A `width` of 0.5 is a square."""
    behind = phase - width
    return saw(behind + (behind < 0), step) - saw(phase, step)


def triangle(phase: float, step: float) -> float:
    """At -1 when its phase is 0, and band-limited."""
    from_top = abs(phase - 0.5)
    value = 1 - 4 * from_top
    if from_top < 2 * step:
        value -= 8 * rounding(from_top, step, True)
    if 0.5 - from_top < 2 * step:
        value += 8 * rounding(0.5 - from_top, step, True)
    return value


def noise(index: int) -> float:
    """White noise from -1 to 1, by the sample's number. Add `voice.seed` to that."""
    return hash_u32(index) / 2147483648 - 1


def soft_clip(x: float, drive: float) -> float:
    """Rounds off the peaks, more as `drive` rises from 0. It leaves -1, 0 and 1 where they are."""
    return x * (1 + drive) / (1 + drive * abs(x))


@record
class Filter:
    """A resonant stereo filter of 12 dB an octave: Simper's trapezoidal state-variable form."""

    _band_share: float
    _input_share: float
    _low_share: float
    _mix_input: float
    _mix_band: float
    _mix_low: float
    _bands: Annotated[Array[float], 2]
    _lows: Annotated[Array[float], 2]


@shared
def tune(filter: Filter, kind: int, cutoff_hz: float, resonance: float) -> None:
    """Set a filter. With a `resonance` of 0 it is 3 dB down at the cut-off, and near 1 it rings.

    This is slow beside `filtered`, so call it once in a few dozen samples.
    """
    damping = sqrt(2) * (1 - 0.98 * resonance)
    set_poles(filter, warped(cutoff_hz), damping)
    high = 1.0 if kind == HIGH_PASS else 0.0
    band = damping if kind == BAND_PASS else -damping * high
    set_mix(filter, high, band, 1.0 if kind == LOW_PASS else -high)


def warped(frequency_hz: float) -> float:
    """The integrator's gain that puts a trapezoidal filter's cut-off exactly there."""
    return tan(pi / SAMPLE_RATE * min(frequency_hz, 21000.0))


def set_poles(filter: Filter, warp: float, damping: float) -> None:
    """`damping` is 1 / Q."""
    filter._band_share = 1 / (1 + warp * (warp + damping))
    filter._input_share = warp * filter._band_share
    filter._low_share = warp * filter._input_share


def set_mix(filter: Filter, unfiltered: float, band: float, low: float) -> None:
    """Any second-order response is a sum of the input, the band-pass and the low-pass."""
    filter._mix_input, filter._mix_band, filter._mix_low = unfiltered, band, low


def filter_step(filter: Filter, x: float, band: float, low: float) -> tuple[float, float, float]:
    """One side's next sample and state. A loop that holds the state itself waits for no memory."""
    excess = x + TINY - low
    new_band = filter._band_share * band + filter._input_share * excess
    new_low = low + filter._input_share * band + filter._low_share * excess
    mixed = filter._mix_input * x + filter._mix_band * new_band + filter._mix_low * new_low
    return mixed, new_band + new_band - band, new_low + new_low - low


def filtered(filter: Filter, left: float, right: float) -> tuple[float, float]:
    """The next frame through a filter."""
    bands, lows = filter._bands, filter._lows
    left, bands[0], lows[0] = filter_step(filter, left, bands[0], lows[0])
    right, bands[1], lows[1] = filter_step(filter, right, bands[1], lows[1])
    return left, right


def direct_form(filter: Filter) -> tuple[float, float, float, float, float]:
    """The same filter's a1, a2, b0, b1 and b2.

    Each sample waits for the one before. In direct form II that wait is one product and one sum,
    which is under half as long. So a block is filtered in that form. Its state is then turned back,
    since only the state-variable form stays quiet when its cut-off moves.
    """
    band, low = filter._mix_band * filter._input_share, filter._mix_low * filter._low_share
    a1 = 2 * (filter._low_share - filter._band_share)
    a2 = 2 * (filter._low_share + filter._band_share) - 1
    unfiltered = filter._mix_input
    return a1, a2, unfiltered + band + low, unfiltered * a1 + 2 * low, unfiltered * a2 - band + low


def direct_state(filter: Filter, side: int) -> tuple[float, float]:
    total = filter._lows[side] / filter._low_share
    difference = filter._bands[side] / filter._input_share
    return (total + difference) / 4, (total - difference) / 4


def keep_direct_state(filter: Filter, side: int, last: float, before: float) -> None:
    filter._bands[side] = 2 * filter._input_share * (last - before)
    filter._lows[side] = 2 * filter._low_share * (last + before)


def filter_block(filter: Filter, samples: Array[float]) -> None:
    """`filtered`, for stereo frames in place."""
    a1, a2, b0, b1, b2 = direct_form(filter)
    (left1, left2), (right1, right2) = direct_state(filter, 0), direct_state(filter, 1)
    for n in range(len(samples) // 2):
        left = samples[2 * n] * 1.0 + TINY - a2 * left2 - a1 * left1
        right = samples[2 * n + 1] * 1.0 + TINY - a2 * right2 - a1 * right1
        samples[2 * n] = b0 * left + b1 * left1 + b2 * left2
        samples[2 * n + 1] = b0 * right + b1 * right1 + b2 * right2
        left1, left2, right1, right2 = left, left1, right, right1
    keep_direct_state(filter, 0, left1, left2)
    keep_direct_state(filter, 1, right1, right2)


def smoothing(cutoff_hz: float) -> float:
    """The share of the way to its input that a one-pole low-pass goes in each sample."""
    return 1 - fall(0.9096 * cutoff_hz, SAMPLE_RATE)  # 2 pi / ln 1000


def drift(lag: float, wanted: float, frames: int) -> float:
    """How far a delay moves in each frame of a block. It takes a jump slowly, and so no click."""
    return min(max((wanted - lag) / frames, -0.5), 0.5)


def delayed(ring: Array[f32], head: int, lag: float) -> float:
    """What a ring of stereo frames took in that many frames before `head`, which need not be a
    whole number: it follows Catmull and Rom's spline through the nearest four."""
    place, size, t = head - 2 * int(lag), len(ring), lag - int(lag)
    before, start = ring[(place + 2) % size] * 1.0, ring[place % size] * 1.0
    end, after = ring[(place - 2) % size] * 1.0, ring[(place - 4) % size] * 1.0
    curve = 2 * before - 5 * start + 4 * end - after + t * (3 * (start - end) + after - before)
    return start + 0.5 * t * (end - before + t * curve)
