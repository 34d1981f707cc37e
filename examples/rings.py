"""The least there is: one shader, through tiny.

`microcosm play examples/rings.py` takes it as a show, and `python examples/rings.py` runs the
same shader in a loop of its own.
"""

from microcosm64 import tiny

RINGS = """
uniform float t;
uniform vec2 resolution;
in vec2 uv;
out vec4 color;

void main() {
    vec2 p = (uv - 0.5) * resolution / resolution.y;
    vec3 light = vec3(0.004, 0.003, 0.012);
    for (float ring = 1.0; ring <= 14.0; ring++) {
        vec2 centre = 0.013 * (14.0 - ring) * sin(t * vec2(0.9, 1.3) - ring * 0.3 + vec2(0, 2));
        float gap = abs(distance(p, centre) - ring * 0.031);
        light += (0.55 + 0.45 * cos(ring * 0.33 + vec3(0, 1.6, 3.4))) * 4e-6 / (gap * gap + 2e-6);
    }
    color = vec4(sqrt(light / (1.0 + 0.4 * light)), 1.0);
}
"""

show = tiny.shader(RINGS)

if __name__ == "__main__":
    tiny.open(1280, 720, "rings")
    tiny.shader(RINGS)
    while tiny.running():
        tiny.uniform("t", tiny.time())
        tiny.uniform("resolution", tiny.size())
        tiny.quad()
        tiny.swap()
    tiny.close()
