"""Stand-ins for General MIDI's 128 programs and its drum kit.

Each is a function, so that a packed file holds only those that its MIDI file asks for.
"""

from collections.abc import Callable

from microcosm64.audio import dsp
from microcosm64.audio import instruments as kit
from microcosm64.audio.units import Instrument

StandIn = Callable[[], Instrument]


# fmt: off
def piano() -> Instrument:
    return kit.PIANO


def electric_piano() -> Instrument:
    return kit.KEYS


def harpsichord() -> Instrument:
    return kit.PIANO.replace(level=0.13, hardness=60, position=0.06, ring_s=6, release_s=0.15)


def glockenspiel() -> Instrument:
    return kit.GLASS.replace(modes=3, stretch=1.25, stiffness=0.14, ring_s=7)


def vibraphone() -> Instrument:
    return kit.MARIMBA.replace(level=0.2, ring_s=9, release_s=0.8, lfo_hz=5, tremolo=0.3)


def marimba() -> Instrument:
    return kit.MARIMBA


def bells() -> Instrument:
    return kit.GLASS


def organ() -> Instrument:
    return kit.ORGAN


def accordion() -> Instrument:
    return kit.LEAD.replace(level=0.1, pulse_width=0.2, attack_s=0.03, glide_s=0, sustain=0.9)


def guitar() -> Instrument:
    return kit.PIANO.replace(
        modes=20, stiffness=0.00004, ring_s=5, hardness=9, position=0.19, release_s=0.2,
    )


def driven_guitar() -> Instrument:
    return kit.PLUCK.replace(
        level=0.09, drive=14, decay_s=9, sustain=0.4, cutoff_hz=2600, filter_octaves=0.7,
        release_s=0.12,
    )


def bass_guitar() -> Instrument:
    return guitar().replace(level=0.3, modes=12, ring_s=2, hardness=6, width=0, release_s=0.1)


def synth_bass() -> Instrument:
    return kit.BASS.replace(level=0.28)


def violin() -> Instrument:
    return kit.STRINGS.replace(
        level=0.14, unison=1, attack_s=0.06, release_s=0.3, vibrato_semitones=0.14,
    )


def pizzicato() -> Instrument:
    return guitar().replace(level=0.28, ring_s=0.7, hardness=3, release_s=1)


def harp() -> Instrument:
    return guitar().replace(hardness=3, position=0.36, release_s=3)


def timpani() -> Instrument:
    return kit.TOM.replace(transpose=0, sweep_semitones=1, ring_s=1.3, stretch=0.6, scatter=0.01)


def strings() -> Instrument:
    return kit.STRINGS


def choir() -> Instrument:
    return kit.CHOIR


def brass() -> Instrument:
    return kit.BRASS.replace(level=0.13)


def horn() -> Instrument:
    return kit.BRASS.replace(level=0.14, position=0.45, position_sweep=-0.5, attack_s=0.05)


def saxophone() -> Instrument:
    return brass().replace(unison=1, position=0.6, noise=0.04, drive=2, vibrato_semitones=0.1)


def oboe() -> Instrument:
    return brass().replace(unison=1, position=0.7, position_sweep=0, cutoff_hz=7000)


def clarinet() -> Instrument:
    return accordion().replace(level=0.12, pulse_width=0.5, unison=1, cutoff_hz=1500)


def flute() -> Instrument:
    return kit.FLUTE.replace(level=0.2, glide_s=0)


def square_lead() -> Instrument:
    return kit.LEAD.replace(glide_s=0)


def saw_lead() -> Instrument:
    return kit.SUPERSAW.replace(unison=3, detune_cents=9)


def pad() -> Instrument:
    return kit.PAD.replace(level=0.11, lfo_hz=0, wah_octaves=0)


def shimmer() -> Instrument:
    return kit.GLASS.replace(level=0.11, attack_s=0.08, ring_s=30, release_s=2, detune_cents=5)


def sitar() -> Instrument:
    return harpsichord().replace(position=0.02, damping=0.3, ring_s=3, release_s=0.8)


def kalimba() -> Instrument:
    return kit.KALIMBA


def steel_drum() -> Instrument:
    return kit.MODAL.replace(modes=5, scatter=0.012, ring_s=2.2, damping=0.4, hardness=2.5)


def wood_block() -> Instrument:
    return kit.MARIMBA.replace(level=0.4, stretch=1.4, ring_s=0.3, damping=0.7, noise=0.2)


def tom() -> Instrument:
    return kit.TOM


def wind() -> Instrument:
    return kit.WIND.replace(level=0.35, attack_s=0.4, release_s=0.8)


def bird() -> Instrument:
    return kit.BIRD.replace(level=0.2)


def kick() -> Instrument:
    return kit.KICK


def snare() -> Instrument:
    return kit.SNARE


def clap() -> Instrument:
    return kit.CLAP


def hat() -> Instrument:
    return kit.HAT


def open_hat() -> Instrument:
    return kit.OPEN_HAT


def crash() -> Instrument:
    return kit.GONG.replace(
        level=0.1, modes=32, stretch=1, scatter=0.2, hardness=60, position=0.01, ring_s=5,
        damping=0.25, noise=1, noise_s=2.6,
    )


def ride() -> Instrument:
    return crash().replace(level=0.06, ring_s=4, noise=0.35, noise_s=1.2)


def cowbell() -> Instrument:
    return kit.GONG.replace(level=0.25, modes=6, stretch=0.62, ring_s=0.6, damping=0.3)


def conga() -> Instrument:
    return kit.TOM.replace(level=0.3, transpose=0, sweep_semitones=2, ring_s=0.4)


def shaker() -> Instrument:
    return kit.SHAKER


def tambourine() -> Instrument:
    return kit.SHAKER.replace(attack_s=0.002, decay_s=0.4, release_s=0.4, lfo_hz=40, tremolo=0.7)


def guiro() -> Instrument:
    return kit.CLAP.replace(level=2.6, filter=dsp.BAND_PASS, lfo_hz=45, tremolo=1, resonance=0.8)


def whistle() -> Instrument:
    return kit.BIRD.replace(sweep_semitones=0, sustain=0.8, vibrato_semitones=0.3)


PROGRAMS: dict[int, StandIn] = {
    0: piano, 4: electric_piano, 6: harpsichord,
    8: glockenspiel, 11: vibraphone, 12: marimba, 14: bells, 15: harpsichord,
    16: organ, 21: accordion,
    24: guitar, 29: driven_guitar, 31: guitar,
    32: bass_guitar, 38: synth_bass,
    40: violin, 44: strings, 45: pizzicato, 46: harp, 47: timpani,
    48: strings, 52: choir, 55: brass,
    56: brass, 58: horn, 59: brass, 60: horn, 61: brass,
    64: saxophone, 68: oboe, 71: clarinet,
    72: flute,
    80: square_lead, 81: saw_lead, 82: flute, 84: driven_guitar, 85: choir, 86: saw_lead,
    88: pad, 91: choir, 92: shimmer, 94: pad,
    96: shimmer, 99: pad, 100: shimmer, 101: pad,
    104: sitar, 105: harpsichord, 107: harp, 108: kalimba, 109: accordion, 110: violin, 111: oboe,
    112: glockenspiel, 113: cowbell, 114: steel_drum, 115: wood_block, 116: tom, 119: wind,
    120: guiro, 121: wind, 123: bird, 124: whistle, 125: wind, 127: snare,
}
"""Each serves the programs from its number, counted from 0, up to the next. A line is a family."""

DRUMS: dict[int, tuple[StandIn, int]] = {
    0: (wood_block, 72), 35: (kick, 58), 36: (kick, 60), 37: (wood_block, 70), 38: (snare, 60),
    39: (clap, 60), 40: (snare, 63), 41: (tom, 53), 42: (hat, 60), 43: (tom, 56), 45: (tom, 59),
    44: (hat, 60), 46: (open_hat, 60), 47: (tom, 62), 48: (tom, 65), 49: (crash, 67),
    50: (tom, 68), 51: (ride, 69), 52: (crash, 62), 53: (cowbell, 86), 54: (tambourine, 60),
    55: (crash, 74), 56: (cowbell, 73), 57: (crash, 65), 58: (guiro, 60), 59: (ride, 67),
    60: (conga, 71), 61: (conga, 66), 62: (conga, 63), 63: (conga, 61), 64: (conga, 56),
    65: (tom, 76), 66: (tom, 71), 67: (cowbell, 82), 68: (cowbell, 77), 69: (shaker, 60),
    71: (whistle, 98), 72: (whistle, 95), 73: (guiro, 60), 75: (wood_block, 98),
    76: (wood_block, 81), 77: (wood_block, 76), 78: (bird, 72), 79: (bird, 62),
    80: (wood_block, 105), 81: (glockenspiel, 100), 82: (shaker, 60), 83: (tambourine, 60),
    84: (glockenspiel, 96), 85: (wood_block, 88), 86: (tom, 50), 88: (shaker, 60),
}
"""By key, in the same way, each with the pitch at which it is played."""
# fmt: on
