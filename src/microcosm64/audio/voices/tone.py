"""The subtractive and FM voice: oscillators and noise, through a drive and a resonant filter."""

from typing import Annotated

from microcosm64.audio import dsp
from microcosm64.audio.mixer import TICK_FRAMES
from microcosm64.audio.units import Instrument, Voice
from microcosm64.audio.voices import common
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.platform.sink import SAMPLE_RATE

SINE, TRIANGLE, SAW, PULSE, STRING = 0, 1, 2, 3, 4
_STRING_FRAMES = 2048
_OPEN_HZ = 22000
"""A low-pass that has never been below this is left out."""
_CUTOFF_GLIDE = 0.03
"""A ramp moves in steps, which the cut-off follows by this share in each tick."""


@record
class Tone(common.Unison):
    """Its knobs, with their ranges, are in docs/instruments.md."""

    wave: int
    cutoff_hz: float
    filter: int
    resonance: float
    filter_octaves: float
    filter_decay_s: float
    pulse_width: float
    fm_ratio: float
    fm_index: float
    timbre_decay_s: float
    drive: float
    wah_octaves: float
    _moves_smoothly: bool
    _cutoff_hz: float
    _fm_phase: float
    _wave: Annotated[Array[float], TICK_FRAMES]
    _string: Annotated[Array[f32], _STRING_FRAMES]

    if __debug__:
        RANGES = (
            common.COMMON_RANGES
            | dict.fromkeys(("filter_decay_s", "timbre_decay_s"), common.SECONDS)
            | dict.fromkeys(("filter_octaves", "wah_octaves"), common.OCTAVES)
            | {"wave": (0, 4), "filter": (0, 2), "resonance": common.SHARE}
            | {"cutoff_hz": common.AUDIBLE_HZ, "pulse_width": (0.01, 0.99)}
            | {"fm_ratio": (0, 32), "fm_index": (0, 50), "drive": (0, 100)}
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


def _sines(own: Tone, phase: float, step: float, depth: float, fm_step: float) -> None:
    """A tick of a sine, which another one bends by `depth`."""
    fm_phase = own._fm_phase
    for n in range(TICK_FRAMES):  # not a running sum, so no sample waits for the last
        own._wave[n] = phase + n * step
    for n in range(TICK_FRAMES if depth else 0):
        own._wave[n] += depth * dsp.sine(fm_phase + n * fm_step)
    for n in range(TICK_FRAMES):
        own._wave[n] = dsp.sine(own._wave[n])


def _oscillate(voice: Voice, own: Tone, frame: int, step: float, count: int) -> None:
    """Add a tick of every oscillator, for the waves that have no jumps."""
    timbre = dsp.fall(frame / SAMPLE_RATE, own.timbre_decay_s)
    depth, fm_step = own.fm_index * timbre * voice.velocity / 6.283185, step * own.fm_ratio
    gain = (1 - own.noise) / count**0.5
    for number in range(count):
        detuned, phase = min(step * own._detunes[number], common.HIGHEST_STEP), own._phases[number]
        if own.wave == SINE:
            _sines(own, phase, detuned, depth, fm_step)
        else:
            loss = dsp.fall(1 / (detuned * SAMPLE_RATE), own.timbre_decay_s)
            for n in range(TICK_FRAMES):
                if own.wave == TRIANGLE:
                    own._wave[n] = dsp.triangle(dsp.wrapped(phase + n * detuned), detuned)
                else:
                    own._wave[n] = _plucked(voice, own, frame + n, detuned, loss)
        left, right = gain * (1 - own._sides[number]), gain * (1 + own._sides[number])
        for n in range(TICK_FRAMES):
            own._tick[2 * n] += own._wave[n] * left
            own._tick[2 * n + 1] += own._wave[n] * right
        own._phases[number] = phase + TICK_FRAMES * detuned
    own._fm_phase += TICK_FRAMES * fm_step


def _tune(voice: Voice, own: Tone, time: float, lfo: float) -> None:
    glide = _CUTOFF_GLIDE if own._cutoff_hz and not own._moves_smoothly else 1.0
    own._cutoff_hz += (own.cutoff_hz - own._cutoff_hz) * glide
    octaves = own.filter_octaves * voice.velocity * dsp.fall(time, own.filter_decay_s)
    cutoff_hz = own._cutoff_hz * dsp.gain(6.0206 * (octaves + own.wah_octaves * lfo))
    if cutoff_hz < _OPEN_HZ or own.filter != dsp.LOW_PASS:
        own._is_filtered = True
    if own._is_filtered:
        dsp.tune(own._filter, own.filter, cutoff_hz, own.resonance)


@kernel
def play_tone(voice: Voice, own: Tone, out: Array[f32]) -> bool:
    count = 1 if own.wave == STRING else own.unison
    common.spread(voice, own, count)
    for at in range(0, len(out) // 2, TICK_FRAMES):
        time = common.tick_end_s(voice, at)
        lfo = dsp.sine(time * own.lfo_hz)
        if own.noise < 1:
            step = common.step_at(voice, own, time, lfo)
            if SAW <= own.wave <= PULSE:
                common.add_saws(own, step, own.pulse_width * (own.wave == PULSE))
            else:
                _oscillate(voice, own, voice.frame + at, step, count)
        if own.noise or own.drive:
            common.sum_slopes(own)
        common.add_noise(own, voice.seed + 2 * (voice.frame + at), own.noise, own.width)
        drive = own.drive
        for n in range(2 * TICK_FRAMES if drive else 0):
            own._tick[n] = dsp.soft_clip(own._tick[n], drive)
        _tune(voice, own, time, lfo)
        if not common.finish(voice, own, out, at, lfo):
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
