"""The score, which is the one place where timing is written, and the song."""

import microcosm64 as mc
from microcosm64 import instruments as kit

score = mc.Score(bpm=116, sections={"intro": 4, "dance": 8, "night": 5})

TUNE = "A5 - - E5 - - C5 D5 | C5 - - A4 - - . C5? | E5 - - G5 - - E5 C5 | D5 - - - - . B4? G5"
ARPEGGIO = "1 2? 3 4? 3 2? 5 3?"

song = mc.Song(
    score,
    chords={"intro, dance": "Am F C G", "night": "F G Am Am Am"},
    parts={
        "kick": mc.Part(kit.KICK, {"intro": "X.X.", "dance": "XxXx", "night": "X|.|.|.|."}),
        "hat": mc.Part(kit.HAT, {"dance": "..x...xo"}),
        "bass": mc.Part(kit.BASS, {"dance": "r..r..R."}, pitch="E1", duck=0.6),
        "pad": mc.Part(kit.PAD, {"intro, dance, night": "*"}, pitch="G3", reverb=0.4, duck=0.5),
        "pluck": mc.Part(
            kit.PLUCK,
            {"intro, dance, night": ARPEGGIO},
            cutoff_hz={"intro": (200, 1200), "night": (1200, 150)},
            delay=0.4,
        ),
        "tune": mc.Part(kit.LEAD, {"dance": TUNE}, reverb=0.3, delay=0.2),
    },
    gain_db={score.between(("night", 3), ("night", 5)): (0, -50)},
)
