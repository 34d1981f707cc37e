"""A cut-paper music box: each ring is one pitch, and turns by a petal when that note is struck."""

import microcosm64 as mc
from microcosm64 import instruments

TUNE = """
    B5 - D6 B5 G5 - | E5 - G5 A5 B5 - | C6 - B5 A5 G5 E5 | A5 - - F#5 D5 - |
    B5 - D6 B5 G5 - | F#5 - B5 C6 D6 - | E5 G5 C6 - B5 A5 | A5 - D5 E5 F#5 A5 |
    B5 - G5 - E5 - | C6 - G5 - E5 G5 | A5 - C6 B5 A5 G5 | F#5 - A5 - D5 F#5
"""
ENDING = "D5 G5 B5 D6 G5 - | - - - - - -"

score = mc.Score(bpm=132, sections={"waltz": 12, "close": 2}, beats_per_bar=3)
song = mc.Song(
    score,
    chords={"waltz": "G Em C D G Bm C D7 Em C Am D7", "close": "G G"},
    parts={
        "tune": mc.Part(instruments.BELL, {"waltz": TUNE, "close": ENDING}, reverb=0.3),
        "chords": mc.Part(instruments.KALIMBA, {"waltz": ".**"}, gain_db=-9, pan=0.3, reverb=0.2),
        "bass": mc.Part(instruments.HARP, {"waltz": "r--", "close": "r-- | ---"}, pitch="C3"),
    },
)
RING_PITCHES = [mc.pitch_of(name) for name in ("D6", "C6", "B5", "A5", "G5", "F#5", "E5", "D5")]


def ring_state(pitch: float, time: float) -> tuple[float, float]:
    """How many petals the ring of this pitch has turned, and how brightly it shines."""
    ages = [time - note.time for note in song.notes("tune") if note.pitch == pitch]
    turn = sum(mc.ease.out_back(mc.clamp(age / 0.7)) for age in ages)
    shine = sum(0.05**age for age in ages if age >= 0)
    return turn, min(shine, 1.0)


class Rosette(mc.Shadertoy):
    def draw(self, frame: mc.Frame) -> None:
        super().draw(
            frame,
            rings=[ring_state(pitch, frame.time) for pitch in RING_PITCHES],
            spread=frame.track("spread"),
            bass=frame.pulse("bass", 3),
            relief=mc.tweak("relief", 1.0, 0, 2),
        )


show = mc.Show(Rosette("paper"), music=song, aspect=16 / 9, tracks=mc.Tracks("sync.rocket"))
