"""The soundtrack.

One three-note call, short, long and high, says "hel-lo, world". It is the dance's hook in D major,
the bells' lament in B minor, the anthem's climax in E, a flute among the trees in A, and comes home
to D on the beach. Each of those keys is the next one's dominant, from E on.

From low to high lie the sub, the bass, the pad, the arpeggio, the chords and the tune. Bass, kick
and tune stand in the middle, and the rest face each other in pairs: arpeggio and chords, flute and
marimba, hand drum and shaker.
"""

import microcosm64 as mc
from microcosm64 import instruments as kit

from .score import SCORE

# fmt: off
CHORDS = {
    "intro, build, hook_a": "D A/C# Bm G,A",
    "breakdown": "Gmaj7 F#m7 Em7 Asus4,A",
    "hook_b": "G A F#m Bm G Em,A Asus4,A",
    "outro": "Dadd9 Gmaj7 Em7",
    "space": "Bm Bm Gmaj7 Em7 F#sus4,F#",
    "dive": "Bm A G Em F#",
    "deep": "Bm7 Bm7 Gmaj7 Gmaj7 Em7 Em7 F#sus4 F#",
    "clearing": "Bm G D A Bm G A",
    "peak": "Bm G D A Bm G D A F#",
    "stalk": "Bm Bm C/B C/B",
    "chase": "Bm C Bm",
    "change": "G A C D",
    "flight": "E B/D# C#m A,B A Bsus4,B",
    "burn_out, white": "Eadd9 A/E Eadd9",
    "forest": "Aadd9 Aadd9 Dmaj7 Dmaj7 F#m7 F#m7 Dmaj7 Esus4,E",
    "canopy": "Dmaj7 E C#m7 F#m7 Bm7",
    "descent": "Dmaj7 Bm7 Esus4,E",
    "ladybug": "A C#m7 D A/C# Bm7 F#m7 D Esus4,E",
    "take_off": "D E",
    "glide": "A E/G# F#m7 D,E",
    "warning, rex": "A5 Bb/A",
    "retreat": "A5 Bb/A Asus4 A",
    "relief": "Dadd9 G,A",
    "ashore": "D D G Bm A G A",
    "swash": "D A/C# Bm G,A G Asus4,A",
    "cadence": "Dadd9 Gmaj7 Gm6 Dadd9",
    "coda": "D A/C# Bm G,A Dadd9",
}

HOOK_A = """A4--D5--F#5!----.E5?-D5- | E5--C#5--A4----.A4?-C#5- |
    D5--F#5--B5!---A5-F#5-D5?- | G5--F#5--E5---D5?-E5--."""
HOOK_B = """B4--D5--G5!---F#5?-G5-A5- | A5--E5--C#5----.C#5?-E5- |
    F#5--A5--C#6!---B5-A5-F#5?- | B5--F#5--D5----.D5?-F#5- |
    G5--B5--D6!---C#6-B5-G5?- | G5--F#5--E5---F#5?-G5-A5- | A5-----D6!-C#6---A5-E5?-"""
LAMENT = "F#4--B4--D5!- | ----C#5?-B4- | F#4--B4--F#5!- | ----E5?-D5- | B4---A#4---"
ANTHEM = """F#5!--F#5E5-D5E5 | F#5--B5!--A5G5 | A5--F#5--D5F#5 | E5----.C#5E5 |
    F#5!--F#5E5-D5E5 | F#5--B5!--C#6D6 | D6!--A5--F#5A5 | B5--A5--E5- | F#5!--A#5--C#6-"""
FLIGHT = """B4--E5--G#5!----.F#5-E5- | F#5--D#5--B4----.B4-D#5- |
    E5--G#5--C#6!---B5-G#5-E5- | A5--G#5--F#5---E5-F#5--. |
    C#5--E5--A5!---G#5-A5-B5- | B5-----E6!-D#6---B5-F#5-"""
STROLL = """C#5.E5.A5.E5?F#5?E5.C#5....B4? | C#5.E5.G#5.E5?F#5?E5....... |
    D5.F#5.A5.F#5?A5?B5.A5.F#5.E5?. | E5.C#5.A4.......B4?.C#5. |
    D5.F#5.B5.F#5?A5?F#5.D5....C#5? | C#5.F#5.A5.F#5?G#5?A5....... |
    B5.A5.F#5.D5?E5?F#5.A5.B5.C#6. | B5...A5...G#5.E5?F#5?G#5.B5."""
GLIDE = """E5--A5--C#6!----.B5?-A5- | B5--G#5--E5----.E5?-G#5- |
    A5--C#6--E6!---C#6-B5-A5?- | F#5--A5--B5---------"""

CALL = "A4--D5--F#5!---......"
FOUR = "XXXX"
ROLL = "o.o.o.o.ooooxxXX"
RIPPLE = "1!3?2 4!3?2 5!3?4 2!3?5 4!3?2 3?"
FULL = "hook_a, hook_b, peak, chase, flight"
OH, AH, EH, EE = 1, 2, 3, 4


def above(cutoff_hz: float) -> list[mc.Effect]:
    """Keeps a part out of the range of those under it."""
    return [mc.effects.FILTER.replace(kind=mc.dsp.HIGH_PASS, cutoff_hz=cutoff_hz)]



DRUMS = {
    "kick": mc.Part(
        kit.KICK,
        {
            f"build, change, {FULL}": FOUR, 7: "XXX.", 23: "X...", "breach": "X...",
            "clearing": "X..x", SCORE.between(48, 51): FOUR, 59: "XXXxX...", 70: "X.X.XXX.",
            "stalk": "x.o.....x.o.....", 63: "x.o.....X.......", 77: "X...", "swash": "o.o.",
        },
        cutoff_hz={"stalk": 110, "chase": 300},
        filter_octaves={"stalk": 1, "chase": 6, "swash": 3},
        gain_db={"stalk": 3, "chase": 0},
    ),
    "snare": mc.Part(
        kit.SNARE,
        {
            "peak, chase, flight": ".X.X", "change": "o.o.x.o.", 54: "....X.......X.ox",
            7: ROLL, 15: ROLL, 22: ROLL, 35: ROLL, 50: ROLL, 59: ROLL, 70: ROLL, 76: ROLL,
        },
        gain_db=-2,
    ),
    "clap": mc.Part(
        kit.CLAP,
        {FULL: ".x.x | ....x.......x..o", "clearing": "..x.", "swash": ".o.o"},
        gain_db=-1,
    ),
    "hat": mc.Part(
        kit.HAT,
        {"build, clearing, dive": ".x.x.x.x", f"change, {FULL}": "xo.oxo.oxo.oxoxo"},
        pan=0.4,
        gain_db={"build": 2, "dive": (-20, 2)},
    ),
    "open_hat": mc.Part(kit.OPEN_HAT, {"hook_b, peak, chase, flight": ".x.x.x.x"}, pan=-0.4),
    "crash": mc.Part(
        kit.CRASH,
        dict.fromkeys((4, 8, 16, 20, 23, 31, 44, 51, 55, 63.5, 64, 71, 75, 77), "X"),
        pan=0.2,
    ),
}
GLUE = mc.effects.COMPRESSOR.replace(threshold_db=-14, ratio=3, attack_s=0.02, makeup_db=3.5)

PERCUSSION = {
    "hand_drum": mc.Part(
        kit.TOM,
        {
            SCORE.between(85, 94): "A2..A3?..E3.A2.E3?.A3.A3??E3?",
            "ladybug": "A2.....E3?...A3?...E3??.",
            "take_off, glide": "A2.A3?E3..E3?A3A2.A3?E3.A3?A3E3?",
            "ashore, swash": "D3..D4?..A3.D3.A3?.D4.D4??A3?",
            106: "A2.A2.E3.E3.A3?A3?A3A3E4E4E4!E4!", 122: "A3??A3??A3?A3?A3A3D4D4!",
        },
        transpose=0, hardness=3, pan=-0.4, gain_db=-2,
    ),
    "shaker": mc.Part(
        kit.SHAKER,
        {"canopy, ladybug, take_off, glide, ashore, swash": "ooXo" * 4},
        swing=0.15, pan=0.55, gain_db=2,
    ),
    "gong": mc.Part(kit.GONG, {80: "E3!", 111: "A2!", 120: "D3"}, reverb=0.4, gain_db=3),
}

BAND = {
    "bass": mc.Part(
        kit.BASS,
        {
            "build, clearing": ".r.r.r.r", "hook_a, hook_b": "..r!r?..r!R?..r!r?..r!R?",
            "dive": "rr?rr?rr?rr?", "peak, chase, change, flight": ".r?r!r" * 4,
            "ladybug": "r..r?v?...", "glide, ashore, swash": "r--r?..v-r--.R?.v.",
        },
        pitch="F#1", duck=0.6,
        cutoff_hz={"dive": (100, 500), "clearing": 300, "ladybug": 130},
        transpose={"clearing": 12, "ladybug": 0},
        gain_db={"clearing": -2, "ladybug": 0},
    ),
    "sub": mc.Part(
        kit.SUB,
        {
            "breakdown, take_off, relief, cadence, coda": "r",
            SCORE.span("outro", "peak"): "r", SCORE.span("chase", "descent"): "r", "dive": ".",
        },
        pitch="F#1", duck=0.9,
        gain_db={
            "breakdown": -7, "clearing": -1, "burn_out": (-3, -12), "forest": -8, "coda": (-8, -16),
        },
    ),
    "pad": mc.Part(
        kit.PAD,
        {SCORE.span("intro", "coda"): "*", "stalk": "."},
        pitch="F#3", reverb=0.4, duck=0.8, effects=above(170),
        cutoff_hz={
            "intro": (400, 1500), "breakdown": (900, 3000), "outro": (3000, 500), "space": 1100,
            "dive": (1100, 5000), "deep": 1500, "clearing": (1500, 3000),
            "chase": 3000, "burn_out": (3000, 9000), "white": (9000, 1400), "canopy": (1400, 2600),
            "descent": (2600, 800), "take_off": (800, 2200), "warning": 350, "retreat": (350, 1500),
            "cadence": (2200, 1000),
        },
        gain_db={
            "intro": (-7, 0), "breakdown": -1.5, "hook_b": 0,
            "forest": -1, "ladybug": -5,
            "take_off": -2, "coda": (-3, -9),
        },
    ),
    "arpeggio": mc.Part(
        kit.PLUCK,
        {
            f"intro, build, outro, dive, clearing, change, {FULL}": RIPPLE,
            "breakdown, deep": "1.3?5.4?2.", "burn_out": "1 2 3 4 5 6 7 8 " * 2,
        },
        pitch="D4", pan=-0.45, delay=0.4, reverb=0.2, duck=0.6,
        cutoff_hz={
            "intro": (150, 600), "build": (600, 1200), "breakdown": 500, "hook_b": 1300,
            "outro": (1000, 100), "dive": (200, 2000), "deep": 400, "clearing": (400, 1300),
        },
        gain_db={"outro": (0, -14), "dive": (-8, 1), "deep": -1, "burn_out": (0, -10)},
    ),
    "chords": mc.Part(
        kit.SUPERSAW,
        {
            "hook_b, change": "*-.*-.*-..*-.*-.", "peak, flight": "*--*--*-", "chase": "*.*?*.*?*.",
            "burn_out": "*",
        },
        pitch="E4", pan=0.35, reverb=0.25, duck=0.9, effects=above(350),
        gain_db={"hook_b": -5, "peak": -3, "burn_out": (-4, -10)},
        cutoff_hz={"hook_b": 3500, "peak": 5000, "change": (900, 7000)},
    ),
    "hook": mc.Part(
        kit.LEAD,
        {
            "hook_a": HOOK_A, "hook_b": HOOK_B, "outro": "D6! | . | .",
            SCORE.between(47, 51): "E4----.C#4E4 | F#4--F#4E4-D4E4 | F#4--B4--A4G4 | A4---C#5-E5-",
            "peak": ANTHEM, "flight": FLIGHT,
        },
        delay=0.3, reverb=0.25, duck=0.3,
        transpose={"peak": -12},
        gain_db={"hook_a": 3, "clearing": -2},
    ),
    "anthem": mc.Part(
        kit.SUPERSAW,
        {
            "peak": ANTHEM, "flight": FLIGHT, "burn_out": "E6! | - | .",
            "chase": "B4B4?B5B4?F#5B4?D5F#5 | C5C5?C6C5?G5C5?E5G5 | B5!-F#5-D5F#5B5A5",
            "change": "B4--D5--G5- | C#5--E5--A5- | E5--G5--C6- | F#5--A5--D6!-",
        },
        delay=0.3, reverb=0.3, duck=0.4, gain_db=6, width=0.5,
    ),
    "bell": mc.Part(
        kit.GLASS,
        {
            "intro": "....A5?D6?F#6- | . | ....D6?F#6?B6- | .",
            "breakdown": "B4--D5--F#5- | E5?--C#5?--A4- | G4--B4--E5- | D5?---C#5?-E5-",
            25: "B5?", "space": LAMENT,
            "dive": "D5-F#5- | C#5-E5- | B4-D5- | G4-B4- | A#4C#5F#5A#5",
            "deep": """. | F#5--B5--D6- | ----B5?-F#5?- | . |
                G5--B5--E6- | ----D6?-B5?- | C#6 | A#5?""",
            "eyes": "5?6?7?8?", "white": "B5?.G#6?E6?", "canopy": "..8?. | .7?..",
            "cadence": "A5?D6?F#6- | . | ..E6?. | D6?",
        },
        pitch="A4", pan=0.25, delay=0.35, reverb=0.6, gain_db={"intro": 3, "space": 4},
    ),
    "marimba": mc.Part(
        kit.MARIMBA,
        {
            "forest, descent": "1..3?..4.2?..5?.3.. | 1..3?..5.4?.2.3?...",
            "canopy, take_off, glide, relief": RIPPLE, "ladybug": STROLL,
            "ashore": "..1+3..2+4?....1+3..2+4?..", "swash": RIPPLE, "cadence": "1.2?3.4?5?.",
        },
        pitch="A3", hardness=9, delay=0.25, reverb=0.25, pan=0.35,
        gain_db={"forest": 2, "canopy": -2, "descent": 3, "ladybug": 6, "take_off": -2},
    ),
    "flute": mc.Part(
        kit.FLUTE,
        {
            SCORE.between(85, 89): "E4--A4--C#5- | ------.. | ..A4?B4C#5-F#5- | E5",
            "canopy": "F#5--A5--C#6- | B5-----G#5?- | E5--G#5--B5- | A5---F#5-E5?- | D5---F#5?---",
            "take_off": "D5E5F#5A5 | B5--G#5?", "glide": GLIDE,
            "relief": "A4--D5--F#5!- | G5--F#5E5--.",
            SCORE.between(123, 129): """F#5.F#5?A5.F#5?D5. | G5.G5?B5.G5?D5. | F#5.F#5?B5.A5?F#5. |
                E5-C#5?E5A5--. | B5G5?B5G5?D6--. | C#6A5?C#6A5?E6--.""",
            "swash": HOOK_A + " | B4--D5--G5!---F#5?-G5-A5- | A5-D6-C#6-E5?-",
            "cadence": "D5 | ..F#5?B4? | Bb4--G4? | A4",
        },
        delay=0.25, reverb=0.4, pan=-0.25, gain_db=1.5,
    ),
    "greeting": mc.Part(
        kit.KEYS, {"coda": HOOK_A + " | D5"}, delay=0.3, reverb=0.4, gain_db=2,
    ),
}

VOICES = {
    # It gasps at the predator and wonders at its new eyes. On the beach it learns to say hello.
    "hero": mc.Part(
        kit.VOICE,
        {
            21: "D5A5......", 63.5: "B4F#5!......", 68: "E4?B4--....", 72: "B4E5!--....",
            122: "..A4D5!-...", "wave": CALL, 139: CALL,
        },
        size=0.55, attack_s=0.02, glide_s=0.25, vowel_sweep=-1.5, vowel_s=0.3,
        vowel={
            21: EH, 63: EE, 68: OH, 72: EE, 122: AH,
            "wave": EH, 127.18: OH, 127.37: AH, "coda": EH, 139.18: OH, 139.37: AH,
        },
        reverb=0.25, delay=0.15,
    ),
    "whale": mc.Part(
        kit.VOICE,
        {40: "B2-E3- | G3---F#3?---", 47: "..A2E3 | F#3-D3?- | B2?..."},
        size=2, vowel_sweep=-2, vowel_s=6, glide_s=2.5, attack_s=0.5, release_s=1.5, lfo_hz=3,
        reverb=0.9, delay=0.4, pan=-0.2, gain_db=2,
    ),
    "roar": mc.Part(
        kit.VOICE,
        {111: "..A1?-", 113: "A1?-..", 116: "E2!--A1-...", 118: "..A1??-"},
        size=2.5, growl=0.7, unison=3, detune_cents=60, width=0.5, noise=0.3, vowel=OH,
        vowel_sweep=2, vowel_s=4, sweep_semitones=7, sweep_s=3, glide_s=1.5, attack_s=0.15,
        release_s=1.5, reverb=0.5, gain_db=8,
    ),
}

WORLD = {
    "riser": mc.Part(
        kit.WIND,
        {2: "x|-", 6: "x|-", 14: "x|-", "dive": "x|-|-|-|-", 49: "x|-", 69: "x|-", 78: "x|-"},
        release_s=0.5, attack_s=3.5, reverb=0.4, duck=0.5, gain_db={"intro": 0, "dive": 4},
        cutoff_hz={
            SCORE.between(end - 2, end): (500, 7000) for end in (4, 8, 16, 36, 51, 71, 80)
        } | {"dive": 500},
    ),
    "birds": mc.Part(
        kit.BIRD,
        {
            SCORE.span("forest", "glide"): """....E7?.A7A7?........ | . |
                ..C#7.C#7?.C#7??......... | ........B7?A7?F#7?E7.... | .""",
            "canopy": "..E7A7.E7?A7?...C#7.B7?B7?B7??. | A7?.....F#7F#7?F#7?...E7.A7?.",
        },
        reverb=0.5, delay=0.3, gain_db=2,
        pan={"forest": (-0.7, 0.5), "canopy": (-0.8, 0.8), "ladybug": -0.5},
    ),
    "insects": mc.Part(
        kit.WIND,
        {SCORE.span("forest", "glide"): "x--. | .o-- | -..."},
        cutoff_hz=6200, resonance=0.9, lfo_hz=37, tremolo=1, wah_octaves=0.03, gain_db=-4,
    ),
    "drone": mc.Part(
        kit.PAD,
        {
            SCORE.between("predator", "chase"): "B1+F2|-|-|-",
            SCORE.between("warning", 119): "A1+A2+E2|-|A1+A2+Bb2|-",
        },
        attack_s=1.2, cutoff_hz=330, resonance=0.5, drive=2, width=0.3, wah_octaves=0.8,
        reverb=0.3, gain_db={"stalk": (-14, -3), "warning": 2},
    ),
    "footfall": mc.Part(
        kit.KICK,
        {"rex": "X.X. | X.X. | X... | .", "retreat": "x.x. | x.x?. | o.o. | o?..."},
        pitch="A3", decay_s=1.5, release_s=1.5, sweep_semitones=20, sweep_s=0.2, noise=0.45,
        filter_octaves=3, filter_decay_s=0.5, cutoff_hz=180, reverb=0.5, gain_db=3,
    ),
    "snort": mc.Part(
        kit.CLAP, {115: "..o.X---"}, lfo_hz=23, tremolo=0.8, attack_s=0.05, decay_s=1.6,
        cutoff_hz=260, filter_octaves=2, filter_decay_s=1.5, reverb=0.4, gain_db=6,
    ),
    "surf": mc.Part(
        kit.WIND,
        {SCORE.between(117, "coda"): "x|.|o|."},
        filter=mc.dsp.LOW_PASS, resonance=0, cutoff_hz=1600, wah_octaves=1, release_s=7,
        gain_db={"retreat": (-13, 0)},
    ),
    "hop": mc.Part(
        kit.HAND_DRUM,
        {SCORE.between(123, "wave"): "1234 | 4321"},
        pitch="D4", sweep_semitones=-14, sweep_s=0.3, fm_index=0, noise=0.03, reverb=0.2,
        gain_db=-5,
    ),
    "splash": mc.Part(
        kit.CRASH,
        {"breach": "X", 122: "x", "swash": "x.o. | o..x"},
        attack_s=0.01, decay_s={"breach": 5, "ashore": 1.3}, cutoff_hz=900, filter_octaves=2.5,
        filter_decay_s=1.2, lfo_hz=17, tremolo=0.4, reverb=0.3, gain_db=7,
    ),
}

SONG = mc.Song(
    SCORE,
    DRUMS | PERCUSSION | BAND | VOICES | WORLD,
    buses={"drums": mc.Bus(DRUMS, effects=[GLUE])},
    chords=CHORDS,
    reverb=mc.effects.REVERB.replace(
        decay_s={"outro": (2.5, 8), "clearing": (8, 3), "burn_out": 7, "forest": 3.5, 143: 2},
    ),
    effects=[
        mc.effects.FILTER.replace(
            cutoff_hz={
                SCORE.between(36, 36.25): (9000, 450),
                SCORE.between(37, "clearing"): (450, 3000),
                SCORE.between("clearing", 47): (3000, 22050),
            },
        ),
    ],
    gain_db={"intro": 0, SCORE.between(143.4, 144): (0, -60)},
)
# fmt: on
