// Toothed rings, with a line of light inside. Small and gold, they cage the seed, and unfold into
// the frame of the toys' rose window. Huge and dark, they are the gates that lead to the sun.

#include "../common/common.glsl"

uniform vec3 neon;
uniform bool is_gate;
uniform float unfolded;

void placement(inout Copy c, float t) {
    float n = float(c.index);
    c.scale = is_gate ? 33.0 + 3.0 * n : mix(0.55 + 0.13 * n, 1.65 * pow(1.3, n), unfolded);
    c.position = is_gate ? vec3(0.0, 5.0 + 2.0 * n, -30.0 - n * (24.0 + 5.0 * n))
        : Z * n * (n - 1.0) * 0.11 * unfolded;
    c.axes = rotation(Z, n + t * 0.03 * sin(n * 2.0 + 1.0));
    if (!is_gate) c.axes *= rotation(sin(n * vec3(1.0, 2.0, 3.0) + 1.0),
        sin(t * 0.2 + n) * 2.0 * (1.0 - unfolded));
}

void shape(inout Vertex v) {
    vec2 profile = lathe(v.uv.y, 1.0, 0.0).xz;
    float tooth = ramp(-0.2, 0.2, sin(v.uv.x * TAU * 60.0));
    profile *= vec2(0.016 + 0.012 * tooth * step(0.5, profile.x), 0.045)
        / length(profile * profile * profile) * length(profile * profile);
    v.position = lathe(v.uv.x, 1.0 + profile.x, -profile.y).xzy * vec3(-1.0, 1.0, 1.0);
}

void surface(inout Surface s) {
    vec3 p = s.local_position;
    // Panels, whose seams are a grid of uneven steps.
    vec2 panel = vec2(s.uv.x * 120.0, (length(p.xy) + p.z) * 40.0);
    panel = abs(fract(panel + 0.4 * sin(floor(panel.yx) * 7.0)) - 0.5);
    float seam = ramp(0.44, 0.49, max(panel.x, panel.y)), wear = tile(p.xy * 2.0).r;
    s.color = (is_gate ? vec3(0.1, 0.07, 0.16) : vec3(1.0, 0.62, 0.25)) * (1.0 - 0.7 * seam)
        * (0.8 + 0.3 * wear);
    s.metallic = 0.9;
    s.roughness = 0.2 + 0.15 * wear;
    s.emission = neon * ramp(0.003, 0.0015, abs(length(p.xy) - 0.99)) * (0.5 + pulse);
}
