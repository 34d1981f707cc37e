// The pool's floor, bent by the water's slope and lit by its curvature.

#include <color.glsl>

uniform sampler2D heights;
uniform float aspect;

in vec2 uv;
out vec4 color;

const float REACH = 0.004;

float height(int x, int y) {
    return texture(heights, uv * 0.98 + 0.01 + REACH * vec2(float(x) / aspect, y)).r;
}

void main() {
    vec4 around = vec4(height(1, 0), height(0, 1), height(-1, 0), height(0, -1));
    vec2 slope = (around.xy - around.zw) / (2.0 * REACH);
    float curvature = (dot(around, vec4(1.0)) - 4.0 * height(0, 0)) / (REACH * REACH);

    vec2 floor_p = ((uv - 0.5) * vec2(aspect, 1.0) + 0.25 * slope) * 11.0;
    vec2 edge = 0.5 - abs(fract(floor_p) - 0.5);
    float glaze = fract(sin(dot(floor(floor_p), vec2(12.9, 78.2))) * 437.5);
    vec3 tile = mix(vec3(0.0, 0.09, 0.24), vec3(0.02, 0.3, 0.36), glaze * glaze);
    tile = mix(vec3(0.2, 0.36, 0.4), tile, smoothstep(0.01, 0.05, min(edge.x, edge.y)));

    // A crest is a lens, and gathers the sun into a bright line.
    float caustic = 1.0 / (abs(1.0 + 0.75 * curvature) + 0.16);
    color = vec4(to_display(tonemap_aces(tile * (0.15 + 0.6 * caustic))), 1.0);
}
