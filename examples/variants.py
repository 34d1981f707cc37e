"""One poster, in as many versions as you like.

microcosm render variants.py -o blue.png --set petals=9 --set ink=0,0.4,1
"""

import microcosm64 as mc

FLOWER = mc.Program(
    mc.Glsl("""
    uniform vec3 ink, paper;
    uniform float petals, twist, time, aspect;
    in vec2 uv;
    out vec4 color;
    void main() {
        vec2 p = (uv - 0.5) * vec2(aspect, 1.0);
        float radius = length(p), angle = atan(p.y, p.x + 1e-9);
        vec3 paint = paper;
        for (float layer = 7.0; layer > 0.0; layer--) {
            float wave = cos(petals * (angle + twist * layer * sin(0.4 * time) + 0.1 * time));
            float outside = radius - 0.055 * layer * (1.0 + 0.18 * wave);
            paint *= 1.0 - 0.3 * exp(-50.0 * max(outside, 0.0));
            float cover = clamp(0.5 - outside / (fwidth(outside) + 1e-6), 0.0, 1.0);
            paint = mix(paint, mix(vec3(1.0, 0.95, 0.85), ink, layer / 7.0), cover);
        }
        color = vec4(paint, 1.0);
    }""")
)


def draw(frame: mc.Frame) -> None:
    FLOWER.draw(
        frame.target,
        ink=mc.tweak("ink", (1.0, 0.35, 0.12)),
        paper=mc.tweak("paper", (0.1, 0.07, 0.16)),
        petals=mc.tweak("petals", 6, 2, 16),
        twist=mc.tweak("twist", 0.15),
        time=frame.time,
        aspect=frame.aspect,
    )


show = mc.Show(draw)
