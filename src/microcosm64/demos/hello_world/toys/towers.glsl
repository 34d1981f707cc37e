// A canyon of square towers, which climb away from the avenue in terraces.

#include "../common/common.glsl"

uniform vec3 neon;

void placement(inout Copy c, float t) {
    vec4 luck = random4(c.index, 0);
    vec2 p = vec2((5 + c.index / 2 % 16) * (c.index % 2 * 2 - 1), 3 - c.index / 32) * 3.4;
    p.x += sign(p.x) * 1.5;
    float height = (abs(p.x) - 19.0 + 9.0 * billows(vec3(p * 0.04, 0.0), 2))
        * (0.35 + 0.6 * pow(luck.x, 5.0));
    c.position.xz = p;
    c.axes = mat3(1.6 * X, max(height, 0.0) * Y, 1.6 * Z);
    c.scale = step(0.2, height);
    c.data.xy = vec2(height, luck.y);
}

void shape(inout Vertex v) {
    vec3 p = lathe(v.uv.x + 0.125, 1.0, 0.0);
    v.position = p / max(abs(p.x), abs(p.z)) * min(3.001 - v.uv.y * 3.0, 1.0)
        + Y * min(v.uv.y * 1.5, 1.0);
}

void surface(inout Surface s) {
    s.normal = s.geometric_normal = normalize(cross(dFdx(s.position), dFdy(s.position)));
    float stone = triplanar(s.position * 0.05, s.normal).r, below_top = (1.0 - s.local_position.y)
        * copy_data.x;
    s.color = vec3(0.13, 0.09, 0.17) * (0.2 + stone) * (0.4 + copy_data.y);
    s.bump = 0.05 * stone;
    s.roughness = 0.15 + 0.3 * stone;
    // Some have a band of light, and all have rows of tiny lamps.
    vec3 lamp = s.position * vec3(2.5, 1.6, 2.5);
    vec4 luck = random4(int(dot(floor(lamp), vec3(1.0, 251.0, 6301.0))), 0);
    vec2 within = abs(fract(vec2(abs(s.normal.x) > 0.5 ? lamp.z : lamp.x, lamp.y)) - 0.5);
    s.emission = neon * (1.5 + 2.0 * pulse)
        * (step(0.85, copy_data.y) * ramp(0.09, 0.05, abs(below_top - 0.25))
        + step(1.3, luck.x + stone * 0.7) * luck.y * step(within.x, 0.1) * step(within.y, 0.25)
        * (1.0 - abs(s.normal.y)));
}
