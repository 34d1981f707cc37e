"""A slow piece in three: a piano, a choir that changes its vowel, glass, and a wide hall."""

import microcosm64 as mc
from microcosm64 import effects
from microcosm64 import instruments as kit

score = mc.Score(bpm=72, sections={"alone": 4, "together": 6, "end": 2}, beats_per_bar=3)
TUNE = "A5--G5F5E5 | D5---F5?A5 | Bb5--A5G5F5 | E5---C#5?E5 | F5-A5-D6- | C#6-A5?-E5?-"
OO, AH = 0, 2

song = mc.Song(
    score,
    chords={"alone": "Dm Bbmaj7 Gm7 A", "together": "Dm Bbmaj7 Gm7 A Dm/F A", "end": "Dmadd9"},
    parts={
        "left hand": mc.Part(kit.PIANO, {"alone, together": "r--", 10: "r|-"}, pitch="D2"),
        "right hand": mc.Part(
            kit.PIANO,
            {"alone, together": ".1?2?3 2?4?", 10: "1?2?3?4?5?6|-"},
            pitch="A3",
            release_s=2.5,  # the pedal
            pan=-0.2,
            reverb=0.3,
        ).humanized(0.02, 3),
        "choir": mc.Part(
            kit.CHOIR,
            {score.between(2, 11): "*"},
            pitch="F3",
            vowel=mc.Curve({2: OO, "together": 1, 8: AH, "end": OO}),
            gain_db=mc.Curve({2: -30, "together": -6, 8: -3, 11: -14}),
            effects=[effects.EQ.replace(low_cut_hz=140), effects.CHORUS],
            reverb=0.6,
        ),
        "glass": mc.Part(
            kit.GLASS, {"together": TUNE, 10: "D6"}, pan=mc.Lfo(-0.2, 0.6, 6), reverb=0.5, gain_db=5
        ),
    },
    reverb=effects.HALL.replace(decay_s=4.5, pre_delay_s=0.04),
    effects=[effects.WIDENER.replace(width=1.2)],
    gain_db=mc.Curve({11: 0, 12: -36}),
)

RIPPLES = mc.Program(
    mc.Glsl("""
    uniform vec3 drops[12];  // each note's age, pitch and velocity
    uniform float aspect;
    in vec2 uv;
    out vec4 color;
    void main() {
        vec3 light = mix(vec3(0.0, 0.01, 0.04), vec3(0.03, 0.07, 0.16), uv.y);
        for (int n = 0; n < 12; n++) {
            vec2 drop = vec2((drops[n].y - 48.0) / 36.0, 0.25 + 0.5 * fract(drops[n].y * 0.382));
            float age = drops[n].x, radius = length((uv - drop) * vec2(aspect, 2.4));
            float behind = 0.3 * age - radius, wave = 0.5 - 0.5 * cos(70.0 * max(behind, 0.0));
            light += vec3(0.7, 0.9, 1.2) * drops[n].z * wave * exp(-9.0 * abs(behind) - 0.6 * age);
        }
        color = vec4(1.0 - exp(-3.0 * light), 1.0);
    }""")
)
NOTES = sorted(song.notes("right hand") + song.notes("glass"))


def draw(frame: mc.Frame) -> None:
    drops = [(frame.time - n.time, n.pitch, n.velocity) for n in NOTES if n.time <= frame.time]
    RIPPLES.draw(frame.target, drops=([(0, 0, 0)] * 12 + drops)[-12:], aspect=frame.aspect)


show = mc.Show(draw, music=song)
