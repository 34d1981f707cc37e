// A ring that widens at a steady rate as it winds down an axis, as a snail builds.

#include <prop.glsl>

uniform ivec2 cells;  // round the ring, and along the spiral

const float TAU = 6.2831853;

vec3 shell(vec2 uv) {
    float wound = (uv.y - 1.0) * 6.0 * TAU + 1.6, size = exp(0.085 * (wound - 1.6));
    float ring = uv.x * TAU;
    float knobs = pow(0.5 + 0.5 * sin(wound * 9.0), 3.0) * exp(-9.0 * (1.0 - cos(ring - 0.55)));
    float swell = 1.0 + 0.3 * knobs + 0.015 * sin(ring * 10.0);
    float outward = 0.36 + 0.42 * swell * cos(ring);
    return size * vec3(outward * cos(wound), 0.72 * swell * sin(ring) - 2.2, outward * sin(wound));
}

void main() {
    vec2 uv = vec2(gl_VertexID % (cells.x + 1), gl_VertexID / (cells.x + 1)) / vec2(cells);
    vec3 here = shell(uv);
    place(here, here, cross(shell(uv + vec2(1e-3, 0.0)) - here, shell(uv + vec2(0.0, 2e-4))
        - here) * 1e6);
    float stripe = smoothstep(-0.2, 0.8, sin(uv.y * 420.0 + 2.5 * sin(uv.x * TAU * 3.0)));
    tint.rgb = mix(vec3(0.75, 0.62, 0.48), vec3(0.36, 0.09, 0.03), stripe);
}
