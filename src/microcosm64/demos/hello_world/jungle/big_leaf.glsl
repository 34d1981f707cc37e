// The leaf on which the ladybug walks, and the smaller ones of its plant.

#include "land.glsl"

const vec3 ROOT = vec3(-1.08, 0.0, -3.0);

void placement(inout Copy c, float t) {
    c.position = ROOT;
    c.axes = rotation(Y, float(c.index) * 0.9);
    c.scale = c.index < 1 ? 1.0 : 0.5 + 0.3 * random4(c.index, 0).x;
}

void shape(inout Vertex v) {
    float along = (v.uv.y - 0.2) / 0.8, stalk = max(-along, 0.0);
    v.data.xy = vec2(along * 1.5 - 0.7,
        v.position.x * (0.04 + 0.84 * power(sin(PI * power(along, 0.7)), 1.2)));
    v.position = on_leaf(v.data.xy) - ROOT - Y * stalk * stalk * 13.0;
}

void surface(inout Surface s) {
    vec2 p = vertex_data.xy;
    vec4 net = tile(p * 0.9);
    float across = abs(p.y), between = abs(fract(p.x * 8.0 - pow(across, 0.7) * 5.0 + net.b * 0.15)
        - 0.5);
    // The midrib, the veins from it, the net between those, and the cells inside the net.
    float vein = max(exp(-across * across * 2e4), exp(-between * between * 900.0) * 0.7)
        + 0.3 * exp(-net.g * 18.0);
    float cells = tile(p * 5.0).g;
    s.color = mix(vec3(0.02, 0.12, 0.02) * (0.5 + net.b + 0.5 * cells), vec3(0.2, 0.32, 0.05),
        vein);
    s.bump = 0.0007 * vein + 0.012 * between * between * (1.5 - 2.0 * between) + 0.0005 * net.g
        + 0.0002 * cells;
    s.roughness = 0.42;
    s.ior = 1.1;
    s.translucency = 0.3;
}
