"""A voice that sings vowels: a buzz and breath, through the mouth's resonances.

The resonators are in series, as in Klatt's synthesiser (1980), so their levels follow from their
frequencies as they do in a throat. The vowels are a man's, after Peterson and Barney (1952).
"""

from typing import Annotated

from microcosm64.audio import dsp
from microcosm64.audio.mixer import TICK_FRAMES
from microcosm64.audio.units import SmoothInstrument, Voice
from microcosm64.audio.voices import common
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.math.scalars import clamp, lerp
from microcosm64.platform.sink import SAMPLE_RATE

_VOWELS, _FORMANTS = 5, 5
_FORMANTS_HZ = (
    *(300, 870, 2240),  # u, as in boot
    *(570, 840, 2410),  # o, as in bought
    *(730, 1090, 2440),  # a, as in father
    *(530, 1840, 2480),  # e, as in bet
    *(270, 2290, 3010),  # i, as in beet
)
_SOFT_HZ = 500
"""A soft note loses what is above this."""


@record
class Formant(common.Unison):
    vowel: float
    vowel_sweep: float
    vowel_s: float
    size: float
    growl: float
    _phase: float
    _filters: Annotated[Array[dsp.Filter], _FORMANTS + 1]

    if __debug__:
        RANGES = common.COMMON_RANGES | {
            "vowel": (0, _VOWELS - 1),
            "vowel_sweep": (-4, 4),
            "vowel_s": common.SECONDS,
            "size": (0.25, 16),
            "growl": common.SHARE,
        }


def _formant_hz(vowel: float, number: int) -> float:
    if number > 2:  # these hardly change with the vowel
        return 500.0 + 1000 * number
    whole = min(int(vowel), _VOWELS - 2)
    at = 3 * whole + number
    return lerp(_FORMANTS_HZ[at], _FORMANTS_HZ[at + 3], vowel - whole)


@kernel
def play_formant(voice: Voice, own: Formant, out: Array[f32]) -> bool:
    common.spread(voice, own, own.unison)
    for at in range(0, len(out) // 2, TICK_FRAMES):
        time = common.tick_end_s(voice, at)
        lfo = dsp.sine(time * own.lfo_hz)
        step = common.step_at(voice, own, time, lfo)
        # In a growl, no two beats of the folds are equally long.
        step *= 1 + 0.5 * own.growl * dsp.noise(voice.seed + int(own._phase))
        own._phase += TICK_FRAMES * step
        common.add_saws(own, step, 0.0)
        common.sum_slopes(own)
        common.add_noise(own, voice.seed + 2 * (voice.frame + at), own.noise, own.width)
        vowel = clamp(own.vowel + own.vowel_sweep * dsp.fall(time, own.vowel_s), 0.0, _VOWELS - 1.0)
        pitch_hz, effort = step * SAMPLE_RATE, voice.velocity * voice.velocity
        for number in range(_FORMANTS + 1):
            formant_hz, damping, unfiltered = _SOFT_HZ / own.size, 2.0, effort
            if number < _FORMANTS:
                # A singer opens up until the first is above the note. A wide band keeps some
                # harmonic inside it, so that high notes stay even.
                formant_hz = max(_formant_hz(vowel, number) / own.size, (number + 1) * pitch_hz)
                damping = ((70 + 35 * number) / own.size + 0.2 * pitch_hz) / formant_hz
                unfiltered = 0.0
            filter = own._filters[number]
            dsp.set_poles(filter, dsp.warped(formant_hz), damping)
            dsp.set_mix(filter, unfiltered, (1 - effort) * (number == _FORMANTS), 1 - unfiltered)
            dsp.filter_block(filter, own._tick)
        if not common.finish(voice, own, out, at, lfo):
            return False
    return True


VOICE = SmoothInstrument(
    play_formant,
    Formant(),  # type: ignore[call-arg]
    unison=1,
    level=0.08,
    attack_s=0.05,
    sustain=1,
    release_s=0.25,
    glide_s=0.15,
    lfo_hz=5.4,
    vibrato_semitones=0.2,
    noise=0.04,
    vowel=2,
    size=0.9,
)
