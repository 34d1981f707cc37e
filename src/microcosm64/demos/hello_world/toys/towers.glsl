// A canyon of towers with setbacks and spires, which climb away from the avenue in terraces.

#include "../common/common.glsl"

uniform vec3 neon;

void placement(inout Copy c, float t) {
    vec4 luck = random4(c.index, 0);
    vec2 p = vec2((5 + c.index / 2 % 16) * (c.index % 2 * 2 - 1), 3 - c.index / 32) * 3.4;
    p.x += sign(p.x) * 1.5;
    float height = (abs(p.x) - 19.0 + 9.0 * billows(vec3(p * 0.04, 0.0), 2))
        * (0.25 + 0.75 * pow(luck.x, 4.0));
    c.position.xz = p;
    c.axes = mat3(1.6 * X, max(height, 0.0) * Y, 1.6 * Z);
    c.scale = step(0.2, height) * step(0.3, luck.z);
    c.data.xy = vec2(height, luck.y);
}

void shape(inout Vertex v) {
    // The walls' width and height. Each pair of rows is a wall, and the ledge on top of it.
    const vec2 PROFILE[] = vec2[](vec2(1.0, 0.0), vec2(1.0, 0.62), vec2(0.75, 0.62),
        vec2(0.75, 0.86), vec2(0.5, 0.86), vec2(0.5, 1.0), vec2(0.08, 1.1), vec2(0.0, 1.45));
    float row = v.uv.y * 7.0;
    vec2 profile = mix(PROFILE[int(row)], PROFILE[min(int(row) + 1, 7)], fract(row));
    v.position = lathe(v.uv.x + 0.125, 1.4 * profile.x + 0.001, profile.y);
}

void surface(inout Surface s) {
    s.normal = s.geometric_normal = normalize(cross(dFdx(s.position), dFdy(s.position)));
    float stone = triplanar(s.position * 0.05, s.normal).r, floodlit = (s.local_position.y - 0.861)
        * copy_data.x;
    float ribs = abs(sin(s.uv.x * TAU * 10.0));
    s.color = vec3(0.07, 0.05, 0.14) * (0.2 + stone) * (0.4 + copy_data.y) * (0.4 + ribs);
    s.bump = 0.05 * stone;
    s.roughness = 0.15 + 0.3 * stone;
    // The tallest are floodlit from their top ledge, and all have rows of lit windows.
    vec4 luck = random4(int(s.position.y * 2.0) + 251 * int(s.uv.x * 20.0), s.copy);
    s.emission = neon * (1.0 + pulse) * ribs * step(24.0, copy_data.x * (0.5 + copy_data.y))
        * step(0.0, floodlit) * exp(-abs(floodlit) * 0.9)
        + vec3(1.6, 0.8, 0.3) * length(neon) * step(1.22, luck.x + stone * 0.7) * luck.y * luck.y
        * step(0.85, ribs) * step(0.5, fract(s.position.y * 2.0)) * step(floodlit, 0.0)
        * (1.0 - abs(s.normal.y));
}
