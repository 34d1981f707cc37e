// Baked at load: rock in red, patches of growth in green, sand in blue and its ripples in alpha.
// The noise repeats every 32 units, and so this tiles.

#include "../common/stuff.glsl"

in vec2 uv;
out vec4 color;

void main() {
    vec3 p = vec3(uv * 32.0, 0.0);
    color = vec4(0.0);
    for (float size = 1.0; size < 9.0; size *= 2.0) {
        vec3 q = p * size + size;
        color.rg += vec2(sqrt(abs(grain(q + 0.7 * grain(q)) * 2.0 - 1.0)) * 0.85, grain(q + 9.0))
            * 0.53 / size;
    }
    color.b = (0.7 + 0.3 * grain(p * 16.0)) * (1.0 - 0.6 * ramp(0.85, 0.9, grain(p * 4.0)));
    color.a = 0.5 + 0.5 * sin(TAU * (uv.y * 74.0 + uv.x * 23.0) + 14.0 * grain(p));
}
