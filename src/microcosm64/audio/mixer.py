"""The mixing desk's loops.

A bus is two chunks long. A voice renders whole chunks counted from its own first sample, so each
lands across the bus's two halves, and a note starts on its sample without any kernel knowing.
"""

from math import sqrt
from typing import Annotated

from microcosm64.audio import dsp
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.math.scalars import lerp

CHUNK_FRAMES = 2048
"""The synth always works in these, whatever it is asked for, so any blocks give the same bits."""
TICK_FRAMES = 64
"""A voice works out all that moves slowly once in so many frames."""
LOOK_AHEAD_FRAMES = 128
SILENT_DB = -120
_BROKEN = 1e4
"""A sample this large is a fault, as NaN is."""
_RECOVERY = 1.00008
"""The limiter's gain rises by this in each sample: 30 dB a second."""
_MARGIN = 1.0105
"""How far that can take it in one look-ahead."""


@record
class Chunk:
    """Stereo frames. As its length is fixed, loops over it need no bounds checks, and vectorise."""

    samples: Annotated[Array[f32], 2 * CHUNK_FRAMES]


@record
class VoiceChunk:
    samples: Annotated[Array[f32], 2 * CHUNK_FRAMES]
    landing: int
    """The frame of the bus at which it starts."""


@record
class Bus:
    samples: Annotated[Array[f32], 4 * CHUNK_FRAMES]


def _is_good(samples: Array[f32]) -> bool:
    is_good = True
    for n in range(len(samples)):
        is_good &= abs(samples[n]) < _BROKEN
    return is_good


@kernel
def gather(note: VoiceChunk, bus: Bus) -> bool:
    """Add a voice's chunk to a bus unless it is broken, and clear it. Says whether it was good."""
    is_good, start = _is_good(note.samples), note.landing % CHUNK_FRAMES * 2
    for n in range(2 * CHUNK_FRAMES):
        if is_good:
            bus.samples[start + n] += note.samples[n]
        note.samples[n] = 0
    return is_good


@record
class Fader:
    gain_db: float
    pan: float
    delay: float
    reverb: float
    duck: float
    _has_started: bool
    _levels: Annotated[Array[float], 5]

    if __debug__:
        RANGES = {"gain_db": (SILENT_DB, 40), "pan": (-1, 1), "duck": (0, 1)}
        RANGES |= {"delay": (0, 4), "reverb": (0, 4)}


def _gain(fader: Fader, side: int) -> float:
    """Of the left, -1, or the right, 1."""
    return dsp.gain(fader.gain_db) * sqrt(1 + side * fader.pan)


def _send(faded: Chunk, to: Chunk, level: float) -> None:
    for n in range(2 * CHUNK_FRAMES if level else 0):
        to.samples[n] += faded.samples[n] * level


@kernel
def mix(
    before: Fader,
    after: Fader,
    bus: Chunk,
    ducking: Chunk,
    dry: Chunk,
    delay: Chunk,
    reverb: Chunk,
    faded: Chunk,
) -> bool:
    """Send a chunk on unless it is broken. Says whether it was good. `faded` is to work in."""
    if not _is_good(bus.samples):
        return False
    left, right, depth = _gain(before, -1), _gain(before, 1), after.duck
    left_slope = (_gain(after, -1) - left) / CHUNK_FRAMES
    right_slope = (_gain(after, 1) - right) / CHUNK_FRAMES
    for n in range(CHUNK_FRAMES):
        faded.samples[2 * n] = left + left_slope * n
        faded.samples[2 * n + 1] = right + right_slope * n
    for n in range(2 * CHUNK_FRAMES):
        faded.samples[n] *= bus.samples[n] * (1 - depth * ducking.samples[n])
    _send(faded, dry, 1.0)
    _send(faded, delay, after.delay)
    _send(faded, reverb, after.reverb)
    return True


@kernel
def mix_smoothly(
    own: Fader,
    bus: Array[f32],
    ducking: Array[f32],
    dry: Array[f32],
    delay: Array[f32],
    reverb: Array[f32],
) -> bool:
    """`mix`, for a block of any length. Every knob slides from where the last block left it."""
    is_on, levels = own.gain_db > SILENT_DB, own._levels
    targets = _gain(own, -1) * is_on, _gain(own, 1) * is_on, own.delay, own.reverb, own.duck
    for index in range(0 if own._has_started else 5):
        levels[index] = targets[index]
    own._has_started, is_good = True, _is_good(bus)
    for n in range(len(bus) * is_good):
        share = (n // 2 + 1) * 2 / len(bus)
        gain = lerp(levels[n % 2], targets[1] if n % 2 else targets[0], share)
        sample = bus[n] * gain * (1 - lerp(levels[4], own.duck, share) * ducking[n])
        dry[n] += sample
        delay[n] += sample * lerp(levels[2], own.delay, share)
        reverb[n] += sample * lerp(levels[3], own.reverb, share)
    for index in range(5):
        levels[index] = targets[index]
    return is_good


@record
class Sidechain:
    recovery: float
    """The share of the dip that is left after each sample."""
    _dip: float
    _smoothed: float


@kernel
def duck(own: Sidechain, kicks: Array[f32]) -> None:
    """Turn velocities on the samples where kicks start into a smooth dip."""
    dip, smoothed, recovery = own._dip, own._smoothed, own.recovery
    for n in range(len(kicks)):
        dip = max(dip * recovery, kicks[n] * 1.0 + dsp.TINY)
        smoothed = smoothed * 0.996 + dip * 0.004  # 3 ms, so that it does not click
        kicks[n] = smoothed
    own._dip, own._smoothed = dip, smoothed


@record
class Limiter:
    ceiling: float
    _at: int
    _cut: float
    _cut_sum: float
    _dc: Annotated[Array[float], 2]
    _cuts: Annotated[Array[float], LOOK_AHEAD_FRAMES]
    _delayed: Annotated[Array[float], 2 * LOOK_AHEAD_FRAMES]


@kernel
def limit(own: Limiter, mixed: Array[f32]) -> None:
    """Take out DC, and hold the peaks under the ceiling. The result is 127 frames late.

    The gain drops at once for a peak, and is averaged over the look-ahead. So it eases down, and
    has arrived when the delayed peak does.
    """
    size, ceiling = 2 * LOOK_AHEAD_FRAMES, own.ceiling / _MARGIN
    at, cut, cut_sum = own._at, own._cut, own._cut_sum
    for n in range(len(mixed) // 2):
        at, peak = (at + 2) % size, ceiling
        for side in range(2):
            own._dc[side] = own._dc[side] * 0.999 + (mixed[2 * n + side] * 0.001 + dsp.TINY)  # 7 Hz
            x = own._delayed[at + side] = mixed[2 * n + side] - own._dc[side]
            # A player's filter peaks between the samples too.
            inner = own._delayed[(at - 2) % size + side] + own._delayed[(at - 4) % size + side]
            between = 0.625 * inner - 0.125 * (x + own._delayed[(at - 6) % size + side])
            peak = max(peak, abs(x), abs(between))
        cut = max(cut * _RECOVERY + (1 - _RECOVERY), 1 - ceiling / peak)
        cut_sum += cut - own._cuts[at // 2]
        own._cuts[at // 2] = cut
        for side in range(2):
            oldest = own._delayed[(at + 2) % size + side]
            mixed[2 * n + side] = oldest * (1 - cut_sum / LOOK_AHEAD_FRAMES)
    own._at, own._cut, own._cut_sum = at, cut, cut_sum
