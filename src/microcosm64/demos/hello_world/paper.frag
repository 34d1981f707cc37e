#include "scroll.glsl"
uniform float kick;
in vec2 uv;
out vec4 color;

// 1 on a line that is about a pixel wide, where `distance` is 0.
float line(float distance) {
    return max(1.0 - abs(distance) / fwidth(uv.x), 0.0);
}

void main() {
    float here = time + (uv.x - NOW) * WIDTH_S;
    float to_bar = (fract(here / BAR_S + 0.5) - 0.5) * BAR_S / WIDTH_S;
    float progress = step(uv.x, time / T_END) * step(uv.y, 0.008);
    float marks = 0.07 * line(to_bar) + (0.3 + 0.7 * kick) * line(uv.x - NOW) + 0.5 * progress;
    color = vec4(mix(vec3(0.07, 0.03, 0.12), vec3(0.01, 0.03, 0.07), uv.y) + marks, 1.0);
}
