"""The picture hears the music: a spectrum, the level of the bass, and a ring for each onset.

It reads no notes, so try it with a file of your own: `--music FILE`.
"""

from math import log10

import microcosm64 as mc
from microcosm64 import instruments as kit

song = mc.Song(
    mc.Score(bpm=104, sections={"all": 8}),
    chords={"all": "Am F C G"},
    parts={
        "kick": mc.Part(kit.KICK, {"all": "X..X..X."}),
        "hat": mc.Part(kit.HAT, {"all": "xoxoxoxo"}),
        "arpeggio": mc.Part(kit.PLUCK, {"all": "1 3 2 4 3 5 2 4"}, pitch="A3", delay=0.3),
    },
)
BANDS, RANGE_DB = 48, 66
DIAL = mc.Program(
    mc.Glsl("""
    uniform float bars[BANDS], ages[3], bass, aspect;
    in vec2 uv;
    out vec4 color;
    void main() {
        vec2 p = (uv - 0.5) * vec2(aspect, 1.0);
        float radius = length(p), pixel = fwidth(p.y), inner = 0.13 + 0.08 * bass;
        float around = abs(atan(p.x, 1e-9 - p.y)) / 3.1416 * float(BANDS);
        float beside = (abs(fract(around) - 0.5) - 0.3) * radius * 3.1416 / float(BANDS);
        float outside = max(inner - radius, radius - inner - 0.005 - 0.3 * bars[int(around)]);
        vec3 tint = 0.6 + 0.4 * cos(4.0 * around / float(BANDS) + vec3(0.0, -1.5, 3.0));
        vec3 light = vec3(0.03, 0.03, 0.07) + vec3(1.0, 0.3, 0.2) * bass * exp(-7.0 * radius);
        for (int n = 0; n < 3; n++) {
            float from_ring = abs(radius - 0.2 - 0.7 * ages[n]);
            light += vec3(0.3, 0.5, 0.9) * exp(-2.0 * ages[n] - 90.0 * from_ring);
        }
        color = vec4(mix(tint, light, smoothstep(-pixel, pixel, max(beside, outside))), 1.0);
    }"""),
    defines={"BANDS": BANDS},
)


def draw(frame: mc.Frame) -> None:
    bars = [max(1 + 20 * log10(level + 1e-9) / RANGE_DB, 0) for level in frame.spectrum(BANDS)]
    kicks = [-9, -9, -9, *frame.onsets(30, 120)][-3:]
    ages = [frame.show_time - time for time in kicks]
    DIAL.draw(frame.target, bars=bars, ages=ages, bass=frame.level(30, 120), aspect=frame.aspect)


show = mc.Show(draw, music=song)
