"""A first song: a score, chords, and five parts."""

import microcosm64 as mc
from microcosm64 import instruments as kit

score = mc.Score(bpm=112, sections={"intro": 4, "verse": 8, "end": 2})
TUNE = "E5 - - G5 A5 - G5 E5 | F5 - - A5 C6 - A5 F5? | G5 - E5 - C5 - D5 E5 | D5 - - - - . B4? D5"

song = mc.Song(
    score,
    chords={"intro, verse": "Am F C G", "end": "Am"},
    swing=0.12,
    parts={
        "kick": mc.Part(kit.KICK, {"verse": "X...X...X...X..o", 12: "X"}),
        "clap": mc.Part(kit.CLAP, {"verse": ".x.x", 11: "....x.....o.xoxX"}),
        "bass": mc.Part(kit.BASS, {"verse": "r..r?..R.r..r?..v."}, pitch="E1", duck=0.6),
        "arpeggio": mc.Part(
            kit.PLUCK,
            {"intro, verse": "1 2? 3 4? 3 2? 5 3?", 12: "1+2+3+4"},
            pitch="G3",
            cutoff_hz={"intro": (200, 1500)},
            delay=0.4,
            duck=0.5,
        ),
        "tune": mc.Part(kit.LEAD, {"verse": TUNE, 12: "A4"}, reverb=0.3, delay=0.2),
    },
)

LAMPS = mc.Program(
    mc.Glsl("""
    uniform vec2 lamps[5];  // each part's pulse and pitch
    uniform float aspect;
    in vec2 uv;
    out vec4 color;
    void main() {
        vec3 light = vec3(0.03, 0.02, 0.06);
        for (int n = 0; n < 5; n++) {
            float along = float(n);
            vec2 lamp = vec2(0.18 + 0.16 * along, 0.15 + lamps[n].y / 130.0);
            vec2 away = (uv - lamp) * vec2(aspect, 1.0);
            vec3 tint = 0.55 + 0.45 * cos(1.1 * along + vec3(0.0, 2.0, 4.0));
            light += tint * (0.001 + 0.02 * lamps[n].x) / (dot(away, away) + 0.001);
        }
        color = vec4(1.0 - exp(-light), 1.0);
    }""")
)


def draw(frame: mc.Frame) -> None:
    lamps = [(frame.pulse(part, 1.5), frame.pitch(part)) for part in song.parts]
    LAMPS.draw(frame.target, lamps=lamps, aspect=frame.aspect)


show = mc.Show(draw, music=song)
