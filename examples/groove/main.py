"""A MIDI file, mixed: stand-ins, a controller on a filter, a drum bus and a sidechain."""

import microcosm64 as mc
from microcosm64 import effects

midi = mc.Midi("groove.mid")
wah = effects.LADDER.replace(cutoff_hz=midi.controller("Keys", 74, 500, 6000), resonance=0.5)
under_the_kick = effects.COMPRESSOR.replace(sidechain="kick", threshold_db=-14, attack_s=0.002)
glue = effects.COMPRESSOR.replace(threshold_db=-16, attack_s=0.02, makeup_db=3)

song = midi.song(
    {
        "Keys": midi.part("Keys", effects=[wah, effects.PHASER], gain_db=5).humanized(),
        "Bass": midi.part("Bass", effects=[effects.SATURATOR, under_the_kick], gain_db=-3),
        "Sax": midi.part("Sax", delay=0.2, gain_db=5),
    },
    buses={"drums": mc.Bus("kick, snare, hat, open_hat, crash", effects=[glue], gain_db=-1)},
    effects=[effects.EQ.replace(low_cut_hz=30, mid_hz=350, mid_db=-2, high_db=2)],
    gain_db=3,
)

RINGS = mc.Program(
    mc.Glsl("""
    uniform vec2 parts[5];  // each one's pulse and pitch
    uniform float aspect, time;
    in vec2 uv;
    out vec4 color;
    void main() {
        vec2 p = (uv - 0.5) * vec2(aspect, 1.0);
        vec3 light = vec3(0.05, 0.02, 0.04);
        for (int n = 0; n < 5; n++) {
            float ring = float(n), lobes = 3.0 + mod(parts[n].y, 7.0);
            float wave = sin(lobes * atan(p.y, p.x) + time * (ring - 2.2));
            float away = length(p) - 0.08 * (1.0 + ring) * (1.0 + 0.12 * parts[n].x * wave);
            vec3 tint = 0.55 + 0.45 * cos(0.8 * ring + vec3(0.0, 1.2, 2.6));
            light += tint * (0.002 + 0.009 * parts[n].x) / (abs(away) + 0.003);
        }
        color = vec4(1.0 - exp(-light * light * 3.0), 1.0);
    }""")
)


def draw(frame: mc.Frame) -> None:
    names = "kick", "Bass", "snare", "Keys", "Sax"
    parts = [(frame.pulse(name, 3), frame.pitch(name)) for name in names]
    RINGS.draw(frame.target, parts=parts, aspect=frame.aspect, time=frame.time)


show = mc.Show(draw, music=song)
