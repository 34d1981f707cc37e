// Dusk, a line of grass, and the light of every firefly.

#include <color.glsl>

uniform float aspect;

in vec2 uv;
out vec4 color;

void main() {
    vec2 p = (uv - 0.5) * vec2(aspect, 1.0);
    vec3 sum = mix(vec3(0.012, 0.05, 0.055), vec3(0.001, 0.003, 0.014), sqrt(max(uv.y, 0.0)));
    for (float row = 1.0; row < 5.0; row++) {
        float along = (p.x + 0.5 * uv.y * uv.y * sin(p.x * 5.0 + row * 2.0)) * (70.0 - 11.0 * row);
        float tip = (0.4 - 0.05 * row) * fract(sin(floor(along) + row) * 437.5);
        float blade = tip * (1.0 - abs(2.0 * fract(along) - 1.0));
        sum *= mix(0.55, 1.0, smoothstep(-0.03, 0.03, uv.y - blade - 0.12 + 0.03 * row));
    }
    for (int fly = 0; fly < place.length(); fly++) {
        float range = distance(p, place[fly]) / size[fly];
        sum += light[fly] * (1.0 - smoothstep(0.8, 1.0, range) + 0.25 * exp(-0.7 * range));
    }
    color = vec4(to_display(tonemap_aces(sum)), 1.0);
}
