// The ground, in square tiles: rippled sand where it is level, and stone where it is steep.

#include "land.glsl"

const float TILE = 16.0;

vec2 tile_centre(int n) {
    return vec2(n % 5 - 2, 1 - n / 5) * TILE;
}

void placement(inout Copy c, float t) {
    c.position.xz = tile_centre(c.index);
}

void shape(inout Vertex v) {
    vec2 p = v.position.xy * vec2(TILE, -TILE);
    v.position = vec3(p.x, seabed(p + tile_centre(v.copy)), p.y);
}

void surface(inout Surface s) {
    vec4 patches = tile(s.position.xz * 0.03);
    paint_rock(s, s.position * 0.12, vec3(0.5, 0.3, 0.18));
    float sandy = ramp(0.84, 0.95, s.normal.y - 0.4 * s.bump + 0.06),
        phase = s.position.z * 13.0 + s.position.x * 5.0 + 30.0 * patches.b;
    s.color = mix(s.color, vec3(0.55, 0.42, 0.26) * (0.85 + 0.3 * tile(s.position.xz * 0.7).r),
        sandy);
    s.bump = mix(s.bump, 0.016 * sin(phase + 0.5 * sin(phase)) * ramp(2.0, 0.5, fwidth(phase)),
        sandy);
}
