"""Ready-made instruments. Each is one of the voices with its knobs set, and `replace` changes them.

At their natural pitches and the default gain, they are about as loud as a mix wants them.
"""

from microcosm64.audio.dsp import BAND_PASS
from microcosm64.audio.voices.formant import VOICE
from microcosm64.audio.voices.modal import MODAL
from microcosm64.audio.voices.sampler import sampler
from microcosm64.audio.voices.tone import PULSE, SAW, SINE, STRING, TONE, TRIANGLE
from microcosm64.audio.voices.wavetable import wavetable

__all__ = [
    "BASS",
    "BELL",
    "BIRD",
    "BRASS",
    "CHOIR",
    "CLAP",
    "CRASH",
    "FLUTE",
    "GLASS",
    "GONG",
    "HAND_DRUM",
    "HARP",
    "HAT",
    "KALIMBA",
    "KEYS",
    "KICK",
    "LEAD",
    "MARIMBA",
    "MODAL",
    "OPEN_HAT",
    "ORGAN",
    "PAD",
    "PIANO",
    "PLUCK",
    "PULSE",
    "SAW",
    "SHAKER",
    "SINE",
    "SNARE",
    "STRING",
    "STRINGS",
    "SUB",
    "SUPERSAW",
    "TOM",
    "TONE",
    "TRIANGLE",
    "VOICE",
    "WIND",
    "sampler",
    "wavetable",
]

# fmt: off
# Drums ring for their decay however short the note, and are in tune at a part's default, C4.
_DRUM = TONE.replace(sustain=0)
KICK = _DRUM.replace(
    level=0.7, decay_s=0.5, release_s=0.35, transpose=-27, sweep_semitones=44, sweep_s=0.09,
    drive=1.5, noise=0.1, cutoff_hz=300, filter_octaves=6, filter_decay_s=0.08,
)
SNARE = _DRUM.replace(
    level=0.65, decay_s=0.36, release_s=0.36, transpose=-6, sweep_semitones=12, sweep_s=0.05,
    drive=1, noise=0.55, cutoff_hz=4000, filter_octaves=2, filter_decay_s=0.3, width=0.4,
)
CLAP = _DRUM.replace(
    level=1.6, decay_s=0.3, release_s=0.3, noise=1, width=0.6, filter=BAND_PASS, cutoff_hz=1500,
    resonance=0.3, lfo_hz=85, tremolo=0.6,
)
HAT = _DRUM.replace(
    level=0.3, decay_s=0.09, release_s=0.09, noise=1, width=0.4, filter=BAND_PASS,
    cutoff_hz=9000, resonance=0.5,
)
OPEN_HAT = HAT.replace(level=0.2, decay_s=0.5, release_s=0.2)
CRASH = HAT.replace(level=0.2, decay_s=4, release_s=4, width=0.9, cutoff_hz=6000, resonance=0)
SHAKER = HAT.replace(level=0.15, attack_s=0.015, decay_s=0.14, cutoff_hz=6500)
HAND_DRUM = _DRUM.replace(
    level=0.45, decay_s=0.45, release_s=0.45, sweep_semitones=5, sweep_s=0.07, fm_ratio=1.59,
    fm_index=2, timbre_decay_s=0.15, noise=0.2, cutoff_hz=700, filter_octaves=4,
    filter_decay_s=0.12,
)

SUB = TONE.replace(level=0.25, attack_s=0.006, release_s=0.08, fm_ratio=1, fm_index=0.9)
BASS = TONE.replace(
    wave=SAW, level=0.34, attack_s=0.003, decay_s=1, sustain=0.6, release_s=0.06, cutoff_hz=300,
    resonance=0.3, filter_octaves=3, filter_decay_s=0.6, drive=1,
)
PLUCK = TONE.replace(
    wave=SAW, unison=2, detune_cents=7, width=0.6, level=0.18, decay_s=0.9, sustain=0,
    release_s=0.3, cutoff_hz=900, resonance=0.25, filter_octaves=4, filter_decay_s=0.5,
)
PAD = TONE.replace(
    wave=SAW, unison=3, detune_cents=11, width=0.8, level=0.07, attack_s=0.35, release_s=1.2,
    cutoff_hz=1500, lfo_hz=0.2, wah_octaves=0.3,
)
SUPERSAW = TONE.replace(
    wave=SAW, unison=7, detune_cents=19, width=0.7, level=0.14, attack_s=0.004, decay_s=1.5,
    sustain=0.7, release_s=0.3, cutoff_hz=5000, filter_octaves=1.5, filter_decay_s=1,
)
LEAD = TONE.replace(
    wave=PULSE, pulse_width=0.35, unison=2, detune_cents=5, width=0.3, level=0.135, attack_s=0.004,
    decay_s=1.5, sustain=0.55, release_s=0.2, cutoff_hz=2400, resonance=0.2, filter_octaves=2,
    filter_decay_s=0.8, glide_s=0.05, lfo_hz=5.5, vibrato_semitones=0.08,
)
FLUTE = TONE.replace(
    fm_ratio=1, fm_index=0.9, level=0.24, attack_s=0.06, decay_s=3, sustain=0.7, release_s=0.35,
    noise=0.12, width=0.6, cutoff_hz=2800, glide_s=0.1, lfo_hz=5, vibrato_semitones=0.1,
    tremolo=0.15,
)
BELL = _DRUM.replace(
    level=0.14, decay_s=5, release_s=4, fm_ratio=3.5, fm_index=1.5, timbre_decay_s=5, unison=2,
    detune_cents=3, width=0.7,
)
KEYS = _DRUM.replace(
    level=0.2, attack_s=0.002, decay_s=6, release_s=0.4, fm_ratio=1, fm_index=2.4, timbre_decay_s=5,
)
KALIMBA = _DRUM.replace(
    level=0.17, decay_s=1.5, release_s=1.2, fm_ratio=5.4, fm_index=1.6, timbre_decay_s=0.2,
    drive=1, cutoff_hz=9000,
)
HARP = TONE.replace(
    wave=STRING, level=0.5, release_s=1.5, timbre_decay_s=3, cutoff_hz=2500, filter_octaves=2,
    filter_decay_s=0.5,
)
BIRD = _DRUM.replace(
    level=0.1, attack_s=0.015, decay_s=0.35, release_s=0.1, sweep_semitones=-9, sweep_s=0.25,
    lfo_hz=31, vibrato_semitones=0.8,
)
WIND = TONE.replace(
    noise=1, width=0.9, level=0.2, attack_s=1.5, release_s=2, filter=BAND_PASS, cutoff_hz=900,
    resonance=0.4, lfo_hz=0.23, wah_octaves=0.5,
)

MARIMBA = MODAL.replace(
    modes=4, stretch=1.95, stiffness=0.012, ring_s=1.6, damping=0.9, hardness=6, noise=0.05,
    noise_s=0.02,
)
GLASS = MODAL.replace(
    level=0.14, modes=6, stretch=1.15, stiffness=0.05, ring_s=9, damping=0.7, hardness=5,
    detune_cents=2, width=0.6,
)
GONG = MODAL.replace(
    level=0.16, modes=24, stretch=0.85, stiffness=0.004, scatter=0.12, ring_s=7, damping=0.55,
    hardness=9, detune_cents=4, width=0.7, noise=0.1, noise_s=0.05,
)
TOM = MODAL.replace(
    level=0.4, modes=10, stretch=0.62, scatter=0.05, ring_s=0.35, damping=1.1, hardness=2,
    transpose=-12, sweep_semitones=5, sweep_s=0.3, noise=0.35, noise_s=0.04, width=0.3,
)
PIANO = MODAL.replace(
    level=0.2, modes=28, stiffness=0.0003, ring_s=11, damping=0.8, hardness=5, position=0.122,
    detune_cents=0.5, width=0.5, release_s=0.35, noise=0.02, noise_s=0.02,
)

CHOIR = VOICE.replace(
    level=0.05, unison=5, detune_cents=14, width=0.8, attack_s=0.3, release_s=0.9, glide_s=0,
    vibrato_semitones=0.08, noise=0.1, vowel=1.7, vowel_sweep=-1.2, vowel_s=1.5,
)

# From a flute's stop to all the drawbars, whose percussion is the sweep.
ORGAN = wavetable(
    [[1, 0.4, 0.1], [1, 0.9, 0.7, 0.6, 0, 0.4, 0, 0.5], [1, 1, 2, 1, 0, 1, 0, 1]]
).replace(
    level=0.11, attack_s=0.003, release_s=0.06, position=0.4, position_sweep=0.6, position_s=0.7,
    unison=2, detune_cents=3, width=0.5, lfo_hz=6.3, tremolo=0.15,
)
# A bow takes out the harmonics that have a node under it, and these move as it does.
STRINGS = wavetable(
    [[(0.35 + min(k % nodes, 2) / 2) / k for k in range(1, 65)] for nodes in (5, 7, 11)]
).replace(
    level=0.1, unison=4, detune_cents=10, width=0.7, attack_s=0.12, release_s=0.6, position=0.5,
    position_lfo=0.15, lfo_hz=5.2, vibrato_semitones=0.07, cutoff_hz=9000,
)
# The lips start dull, and the tone opens as the note settles.
BRASS = wavetable([[k * fall**k for k in range(1, 41)] for fall in (0.25, 0.55, 0.75)]).replace(
    level=0.16, unison=2, detune_cents=4, width=0.3, attack_s=0.025, decay_s=1.5, sustain=0.8,
    release_s=0.18, position=0.85, position_sweep=-0.9, position_s=0.35, sweep_semitones=-0.7,
    sweep_s=0.15, lfo_hz=5, vibrato_semitones=0.04, cutoff_hz=12000,
)
# fmt: on
