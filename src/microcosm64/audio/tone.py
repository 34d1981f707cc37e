"""The one voice behind every ready-made instrument.

Oscillators and noise go through a drive, a resonant filter and an envelope. All that moves slowly
is worked out once in 64 samples, since a call of libm for each sample costs more than the rest.
Each stage of such a tick has a short loop of its own, which the compiler can vectorise.
"""

from typing import Annotated

from microcosm64.audio import dsp
from microcosm64.audio.units import Instrument, Voice
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.platform.sink import SAMPLE_RATE

SINE, TRIANGLE, SAW, PULSE, STRING = 0, 1, 2, 3, 4
TICK_FRAMES = 64
_STRING_FRAMES = 2048
_SILENT = 2e-3
_OPEN_HZ = 22000
"""A low-pass that has never been below this is left out."""
_CUTOFF_GLIDE = 0.03
"""A knob moves in steps, which the cut-off follows by this share in each tick."""


@record
class Tone:
    """Its knobs, with their ranges, are in docs/instruments.md."""

    wave: int
    unison: int
    level: float
    attack_s: float
    decay_s: float
    sustain: float
    release_s: float
    cutoff_hz: float
    filter: int
    resonance: float
    filter_octaves: float
    filter_decay_s: float
    detune_cents: float
    width: float
    pulse_width: float
    fm_ratio: float
    fm_index: float
    timbre_decay_s: float
    noise: float
    drive: float
    transpose: float
    sweep_semitones: float
    sweep_s: float
    glide_s: float
    lfo_hz: float
    vibrato_semitones: float
    tremolo: float
    wah_octaves: float
    _level: float
    _cutoff_hz: float
    _fm_phase: float
    _is_filtered: bool
    _filter: dsp.Filter
    _wave: Annotated[Array[float], TICK_FRAMES]
    _left: Annotated[Array[float], TICK_FRAMES]
    _right: Annotated[Array[float], TICK_FRAMES]
    _phases: Annotated[Array[float], 7]
    _string: Annotated[Array[f32], _STRING_FRAMES]

    if __debug__:
        RANGES = (
            dict.fromkeys(("attack_s", "decay_s", "release_s", "filter_decay_s"), (0, 600))
            | dict.fromkeys(("timbre_decay_s", "sweep_s", "glide_s"), (0, 600))
            | dict.fromkeys(("sustain", "resonance", "width", "noise", "tremolo"), (0, 1))
            | dict.fromkeys(("transpose", "sweep_semitones", "vibrato_semitones"), (-96, 96))
            | dict.fromkeys(("filter_octaves", "wah_octaves"), (-10, 10))
            | {"wave": (0, 4), "unison": (1, 7), "filter": (0, 2), "level": (0, 16)}
            | {"cutoff_hz": (10, 22050), "detune_cents": (0, 1200), "pulse_width": (0.01, 0.99)}
            | {"fm_ratio": (0, 32), "fm_index": (0, 50), "drive": (0, 100), "lfo_hz": (0, 200)}
        )


def _plucked(voice: Voice, own: Tone, frame: int, step: float, loss: float) -> float:
    """Karplus and Strong's string: a period of noise, going round a delay that averages it."""
    delay = min(1 / step, _STRING_FRAMES - 3.0) - 0.5
    whole = int(delay)
    near, middle, far = (
        own._string[(frame - whole) % _STRING_FRAMES] * 1.0,
        own._string[(frame - whole - 1) % _STRING_FRAMES] * 1.0,
        own._string[(frame - whole - 2) % _STRING_FRAMES] * 1.0,
    )
    value = (near + middle + (far - near) * (delay - whole)) * 0.5 * loss
    if frame < whole:  # with some saw in it, so that every pluck has its fundamental
        value += 0.5 * dsp.noise(voice.seed + frame) + frame / whole - 0.5
    own._string[frame % _STRING_FRAMES] = value
    return value


def _sines(own: Tone, depth: float, fm_step: float) -> None:
    """Turn the tick's phases into a sine, which another one bends by `depth`."""
    fm_start = own._fm_phase
    for n in range(TICK_FRAMES if depth else 0):
        own._wave[n] += depth * dsp.sine(fm_start + n * fm_step)
    for n in range(TICK_FRAMES):
        own._wave[n] = dsp.sine(own._wave[n])


def _shapes(voice: Voice, own: Tone, frame: int, step: float) -> None:
    """Turn the tick's phases into any other wave."""
    wave = own.wave
    loss = dsp.fall(1 / (step * SAMPLE_RATE), own.timbre_decay_s) if wave == STRING else 0.0
    for n in range(TICK_FRAMES):
        if wave == SAW:
            own._wave[n] = dsp.saw(own._wave[n], step)
        elif wave == PULSE:
            own._wave[n] = dsp.pulse(own._wave[n], step, own.pulse_width)
        elif wave == TRIANGLE:
            own._wave[n] = dsp.triangle(own._wave[n], step)
        else:
            own._wave[n] = _plucked(voice, own, frame + n, step, loss)


def _oscillate(voice: Voice, own: Tone, frame: int, pitch: float) -> None:
    """Add a tick of every oscillator, each detuned and panned by its place in the unison."""
    timbre = dsp.fall(frame / SAMPLE_RATE, own.timbre_decay_s)
    depth = own.fm_index * timbre * voice.velocity / 6.283185
    fm_step = dsp.hz(pitch) * own.fm_ratio / SAMPLE_RATE
    count = 1 if own.wave == STRING else own.unison
    share = (1 - own.noise) / count**0.5
    for number in range(count):
        place = (2 * number + 1 - count) / max(count - 1, 1)
        detune = (place + 0.15 * dsp.noise(voice.seed + number)) * own.detune_cents / 100
        step = min(dsp.hz(pitch + detune) / SAMPLE_RATE, 0.45)
        side = own.width * place * (1 - 2 * (min(number, count - 1 - number) % 2))
        left, right, start = share * (1 - side), share * (1 + side), own._phases[number]
        for n in range(TICK_FRAMES):  # not a running sum, so no sample waits for the last
            own._wave[n] = dsp.wrapped(start + n * step)
        if own.wave == SINE:
            _sines(own, depth, fm_step)
        else:
            _shapes(voice, own, frame, step)
        for n in range(TICK_FRAMES):
            own._left[n] += own._wave[n] * left
            own._right[n] += own._wave[n] * right
        own._phases[number] = start + TICK_FRAMES * step
    own._fm_phase += TICK_FRAMES * fm_step


def _colour(own: Tone, seed: int) -> None:
    """The tick's noise, drive and filter."""
    noise, width, drive = own.noise, own.width, own.drive
    for n in range(TICK_FRAMES if noise else 0):
        middle, side = dsp.noise(seed + 2 * n), width * dsp.noise(seed + 2 * n + 1)
        own._left[n] += noise * (middle + side)
        own._right[n] += noise * (middle - side)
    for n in range(TICK_FRAMES if drive else 0):
        own._left[n] = dsp.soft_clip(own._left[n], drive)
        own._right[n] = dsp.soft_clip(own._right[n], drive)
    filter, bands, lows = own._filter, own._filter._bands, own._filter._lows
    left_band, left_low, right_band, right_low = bands[0], lows[0], bands[1], lows[1]
    for n in range(TICK_FRAMES if own._is_filtered else 0):
        left, right = own._left[n], own._right[n]
        own._left[n], left_band, left_low = dsp.filter_step(filter, left, left_band, left_low)
        own._right[n], right_band, right_low = dsp.filter_step(filter, right, right_band, right_low)
    bands[0], lows[0], bands[1], lows[1] = left_band, left_low, right_band, right_low


@kernel
def play_tone(voice: Voice, own: Tone, out: Array[f32]) -> bool:
    if not own._cutoff_hz:
        own._cutoff_hz = own.cutoff_hz
        for number in range(own.unison):  # a lone oscillator starts at 0, so every kick is alike
            own._phases[number] = abs(dsp.noise(voice.seed - number)) * (own.unison > 1) * 0.999
    for at in range(0, len(out) // 2, TICK_FRAMES):
        time = (voice.frame + at + TICK_FRAMES) / SAMPLE_RATE
        lfo = dsp.sine(time * own.lfo_hz)
        if own.noise < 1:
            pitch = voice.pitch + own.transpose + own.vibrato_semitones * lfo
            pitch += own.sweep_semitones * dsp.fall(time, own.sweep_s)
            pitch += (voice.pitch_before - voice.pitch) * dsp.fall(time, own.glide_s)
            _oscillate(voice, own, voice.frame + at, pitch)
        own._cutoff_hz += (own.cutoff_hz - own._cutoff_hz) * _CUTOFF_GLIDE
        octaves = own.filter_octaves * voice.velocity * dsp.fall(time, own.filter_decay_s)
        cutoff_hz = own._cutoff_hz * dsp.gain(6.0206 * (octaves + own.wah_octaves * lfo))
        if cutoff_hz < _OPEN_HZ or own.filter != dsp.LOW_PASS:
            own._is_filtered = True
        if own._is_filtered:
            dsp.tune(own._filter, own.filter, cutoff_hz, own.resonance)
        _colour(own, voice.seed + 2 * (voice.frame + at))
        level = dsp.envelope(
            time, voice.length_s, own.attack_s, own.decay_s, own.sustain, own.release_s
        )
        if level < _SILENT and time > min(own.attack_s, voice.length_s):
            level = 0.0
        target = level * own.level * voice.velocity * (1 - own.tremolo * (lfo + 1) / 2)
        slope = (target - own._level) / TICK_FRAMES
        for n in range(TICK_FRAMES):
            gain = own._level + (n + 1) * slope
            out[2 * (at + n)], out[2 * (at + n) + 1] = own._left[n] * gain, own._right[n] * gain
            own._left[n] = own._right[n] = 0
        own._level = target
        if not level:
            return False
    return True


TONE = Instrument(
    play_tone,
    Tone(),  # type: ignore[call-arg]
    unison=1,
    level=0.5,
    sustain=1,
    release_s=0.1,
    cutoff_hz=22050,
    pulse_width=0.5,
    timbre_decay_s=600,
)
"""A plain sine, from which the others are made with `replace`."""
