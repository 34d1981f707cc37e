"""An instrument of your own: a kernel that adds up harmonics, as an organ's drawbars do."""

import microcosm64 as mc
from microcosm64 import dsp


@mc.record
class Drawbars:
    brightness: float
    """How loud each harmonic is beside the one below. Like any field, it is a knob."""


@mc.kernel
def organ(voice: mc.Voice, own: Drawbars, out: mc.Array[mc.f32]) -> bool:
    hz, level = dsp.hz(voice.pitch), 0.0
    for n in range(len(out) // 2):
        time = (voice.frame + n) / mc.SAMPLE_RATE
        level = dsp.envelope(time, voice.length_s, 0.02, 0, 1, 0.4)
        value, share = 0.0, 0.07 * voice.velocity * level
        for harmonic in 1, 2, 3, 4, 6, 8:
            value += share * dsp.sine(harmonic * hz * time)
            share *= own.brightness
        swirl = 0.3 * dsp.sine(6.5 * time)  # a turning loudspeaker
        out[2 * n], out[2 * n + 1] = value * (1 + swirl), value * (1 - swirl)
    return level > 0.001  # whether it still sounds


ORGAN = mc.Instrument(organ, Drawbars(brightness=0.5))
song = mc.Song(
    mc.Score(bpm=84, sections={"swell": 4, "full": 4}),
    chords={"swell, full": "C,Em Am,C/G F,Dm Gsus4,G"},
    parts={
        "hands": mc.Part(
            ORGAN, {"swell, full": "*"}, pitch="G3", brightness={"swell": (0.2, 0.9)}, reverb=0.5
        ),
        "feet": mc.Part(ORGAN, {"swell, full": "r-Rv"}, pitch="C2", gain_db=4),
    },
)

SCOPE = mc.Program(
    mc.Glsl("""
    uniform float time, cycles;
    in vec2 uv;
    out vec4 color;
    void main() {
        vec3 light = vec3(0.01, 0.02, 0.04);
        float sum = 0.0;
        for (float n = 1.0; n < 7.0; n++) {
            sum += sin(n * (6.283 * cycles * uv.x + time)) * pow(0.7, n);
            float gap = uv.y - 0.11 - 0.13 * n + 0.07 * sum;
            light += (0.6 + 0.4 * cos(0.5 * n + vec3(4.0, 5.0, 0.0))) * 0.006 / (abs(gap) + 0.002);
        }
        color = vec4(1.0 - exp(-light), 1.0);
    }""")
)
show = mc.Show(
    lambda frame: SCOPE.draw(
        frame.target, time=frame.time, cycles=dsp.hz(frame.pitch("feet")) / 40
    ),
    music=song,
)
