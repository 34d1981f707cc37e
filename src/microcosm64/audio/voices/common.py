"""What every voice has: a pitch that may move, an envelope, and a tick of frames to work in.

All that moves slowly is worked out once in a tick, since a call of libm for each sample costs more
than the rest. Each stage of a tick has a short loop of its own, which the compiler can vectorise.
"""

from math import ceil, floor
from typing import Annotated

from microcosm64.audio import dsp
from microcosm64.audio.mixer import TICK_FRAMES
from microcosm64.audio.units import Voice
from microcosm64.kernels.kernel import shared
from microcosm64.kernels.types import Array, f32
from microcosm64.platform.sink import SAMPLE_RATE

MAX_UNISON = 7
HIGHEST_STEP = 0.45
"""An oscillator's frequency stops here, in cycles for each sample."""
SOFT_OCTAVES = 3
"""How far a note of no velocity would lower the cut-off, in voices that have no other answer."""
_SILENT = 2e-3


class Common:
    """The fields that each voice's record starts with. docs/instruments.md has the knobs."""

    level: float
    attack_s: float
    decay_s: float
    sustain: float
    release_s: float
    transpose: float
    sweep_semitones: float
    sweep_s: float
    glide_s: float
    lfo_hz: float
    vibrato_semitones: float
    tremolo: float
    _is_filtered: bool
    _has_slopes: bool
    """Whether the tick holds each sample's change from the last, less `_slopes`."""
    _gain: float
    _slopes: Annotated[Array[float], 2]
    _filter: dsp.Filter
    _tick: Annotated[Array[float], 2 * TICK_FRAMES]


class Unison(Common):
    """Of a voice with several oscillators, each detuned and panned by its place among them."""

    unison: int
    detune_cents: float
    width: float
    noise: float
    _has_started: bool
    _phases: Annotated[Array[float], MAX_UNISON]
    _detunes: Annotated[Array[float], MAX_UNISON]
    _sides: Annotated[Array[float], MAX_UNISON]


if __debug__:
    SECONDS, SHARE, OCTAVES, AUDIBLE_HZ = (0, 600), (0, 1), (-10, 10), (10, 22050)
    COMMON_RANGES = (
        dict.fromkeys(("attack_s", "decay_s", "release_s", "sweep_s", "glide_s"), SECONDS)
        | dict.fromkeys(("sustain", "tremolo", "width", "noise"), SHARE)
        | dict.fromkeys(("transpose", "sweep_semitones", "vibrato_semitones"), (-96, 96))
        | {"level": (0, 16), "lfo_hz": (0, 200), "detune_cents": (0, 1200)}
        | {"unison": (1, MAX_UNISON)}
    )


def tick_end_s(voice: Voice, at: int) -> float:
    """The note's age at the end of the tick that starts at that frame of a block."""
    return (voice.frame + at + TICK_FRAMES) / SAMPLE_RATE


@shared
def step_at(voice: Voice, own: Common, time: float, lfo: float) -> float:
    """The note's frequency, in cycles for each sample."""
    pitch = voice.pitch + own.transpose + own.vibrato_semitones * lfo
    pitch += own.sweep_semitones * dsp.fall(time, own.sweep_s)
    pitch += (voice.pitch_before - voice.pitch) * dsp.fall(time, own.glide_s)
    return dsp.hz(pitch) / SAMPLE_RATE


@shared
def spread(voice: Voice, own: Unison, count: int) -> None:
    """Set each oscillator's detune and side and, at the note's start, its phase."""
    for number in range(count):
        place = (2 * number + 1 - count) / max(count - 1, 1)
        cents = (place + 0.15 * dsp.noise(voice.seed + number)) * own.detune_cents
        own._detunes[number] = dsp.gain(cents * (6.020599913 / 1200))
        own._sides[number] = own.width * place * (1 - 2 * (min(number, count - 1 - number) % 2))
        if not own._has_started:  # a lone oscillator starts at 0, so every kick is alike
            own._phases[number] = abs(dsp.noise(voice.seed - number)) * (count > 1) * 0.999
    own._has_started = True


def add_saw_slopes(own: Common, phase: float, step: float, gain: float, side: float) -> None:
    """Add a band-limited saw's jumps to the tick, as the change from each sample to the next.

    One running sum then makes any number of saws, with their slopes added in.
    """
    cycle = floor(phase - 2 * step)  # a jump is smoothed over two samples on each side
    _add(own, 0, gain * (2 * (phase - step - cycle) - 1), side)
    jump = (cycle + 1 - phase) / step
    while jump < TICK_FRAMES + 2:
        first, done = ceil(jump - 2), 0.0
        for n in range(max(first, 0), min(first + 5, TICK_FRAMES)):
            rest = dsp.rounding(min(abs(n - jump), 2.0), 1.0, False)
            reached = 1 - rest if n > jump else rest
            _add(own, n, 2 * gain * (done - reached), side)
            done = reached
        jump += 1 / step


def _add(own: Common, frame: int, value: float, side: float) -> None:
    own._tick[frame % TICK_FRAMES * 2] += value * (1 - side)
    own._tick[frame % TICK_FRAMES * 2 + 1] += value * (1 + side)


@shared
def add_saws(own: Unison, step: float, pulse_width: float) -> None:
    """Fill the empty tick with the unison's saws. With a `pulse_width`, each is a pair: a pulse."""
    gain = (1 - own.noise) / own.unison**0.5
    for number in range(own.unison):
        detuned, side = min(step * own._detunes[number], HIGHEST_STEP), own._sides[number]
        phase = own._phases[number]
        add_saw_slopes(own, phase - pulse_width, detuned, gain, side)
        if pulse_width:
            add_saw_slopes(own, phase, detuned, -gain, side)
        else:
            own._slopes[0] += 2 * detuned * gain * (1 - side)
            own._slopes[1] += 2 * detuned * gain * (1 + side)
        own._phases[number] = phase + TICK_FRAMES * detuned
    own._has_slopes = True


@shared
def sum_slopes(own: Common) -> None:
    """Turn the tick into samples, if anything is to be done to it before `finish`."""
    for side in range(2 * own._has_slopes):
        total = 0.0
        for n in range(TICK_FRAMES):
            total += own._tick[2 * n + side] + own._slopes[side]
            own._tick[2 * n + side] = total
        own._slopes[side] = 0
    own._has_slopes = False


@shared
def add_noise(own: Common, seed: int, level: float, width: float) -> None:
    for n in range(TICK_FRAMES if level else 0):
        middle = dsp.noise(seed + 2 * n)
        side = width * dsp.noise(seed + 2 * n + 1) if width else 0.0
        own._tick[2 * n] += level * (middle + side)
        own._tick[2 * n + 1] += level * (middle - side)


@shared
def finish(voice: Voice, own: Common, out: Array[f32], at: int, lfo: float) -> bool:
    """Move the tick to that frame of `out`, through the filter and the envelope. Says whether the
    note still sounds.

    It is all one loop, since the rest costs nothing while each sample waits for the filter.
    """
    time = tick_end_s(voice, at)
    level = dsp.envelope(
        time, voice.length_s, own.attack_s, own.decay_s, own.sustain, own.release_s
    )
    sounds = level >= _SILENT or time <= min(own.attack_s, voice.length_s)
    gain, own._gain = own._gain, sounds * level * full_gain(voice, own, lfo)
    rise, carry = (own._gain - gain) / TICK_FRAMES, 1.0 * own._has_slopes
    a1, a2, b0, b1, b2 = 0.0, 0.0, 1.0, 0.0, 0.0
    left1 = left2 = right1 = right2 = left_in = right_in = 0.0
    if own._is_filtered:
        a1, a2, b0, b1, b2 = dsp.direct_form(own._filter)
        left1, left2 = dsp.direct_state(own._filter, 0)
        right1, right2 = dsp.direct_state(own._filter, 1)
    tick, block = own._tick, out[2 * at :]
    left_slope, right_slope = own._slopes[0] + dsp.TINY, own._slopes[1] + dsp.TINY
    for n in range(min(len(block) // 2, TICK_FRAMES)):
        left_in = left_in * carry + (tick[2 * n] + left_slope)
        right_in = right_in * carry + (tick[2 * n + 1] + right_slope)
        tick[2 * n] = tick[2 * n + 1] = 0
        left, right = left_in - a2 * left2 - a1 * left1, right_in - a2 * right2 - a1 * right1
        gain += rise
        block[2 * n] = (b0 * left + b1 * left1 + b2 * left2) * gain
        block[2 * n + 1] = (b0 * right + b1 * right1 + b2 * right2) * gain
        left1, left2, right1, right2 = left, left1, right, right1
    dsp.keep_direct_state(own._filter, 0, left1, left2)
    dsp.keep_direct_state(own._filter, 1, right1, right2)
    own._has_slopes, own._slopes[0], own._slopes[1] = False, 0, 0
    return sounds


def full_gain(voice: Voice, own: Common, lfo: float) -> float:
    """With the envelope at its top."""
    return own.level * voice.velocity * (1 - own.tremolo * (lfo + 1) / 2)
