// A plain of polished slabs under a film of water, with light in their joints.

#include "../common/common.glsl"

uniform float shock;  // how far the bang's ring has gone
uniform vec3 neon;

void shape(inout Vertex v) {
    v.position = v.position.xzy * vec3(600.0, 0.0, -600.0);
}

void surface(inout Surface s) {
    vec2 cell = s.position.xz / 4.0, width = fwidth(cell), away = abs(fract(cell) - 0.5);
    vec2 lines = clamp((0.003 - away) / width + 0.5, 0.0, 1.0) * min(0.006 / width, 1.0);
    vec4 stone = tile(s.position.xz * 0.02);
    float radius = length(s.position.xz), dry = ramp(0.5, 0.65, stone.b);
    // The shock ring lights the grid as it passes, and each kick sends a smaller one after it.
    float ripple = exp(-abs(radius + log(pulse + 1e-9) * 9.0) * 0.5) * sqrt(pulse);
    s.emission = neon * (lines.x + lines.y) * (0.3 + 6.0 * ripple) * ramp(0.0, 4.0, shock - radius)
        + vec3(4.0, 1.2, 0.5) * exp(-abs(shock - radius) * 1.5 - radius * 0.07) * step(0.0, shock);
    s.color = vec3(0.06, 0.04, 0.1) * stone.r;
    s.ior = 1.2;
    s.roughness = 0.04 + 0.1 * dry;
    s.bump = 0.004 * dry * stone.r + 0.001 * sin(radius * 2.5 - clock * 3.0);
}
