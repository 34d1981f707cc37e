// Leaf litter and moss. Towards the beach it sinks under the sand.

#include "land.glsl"

void shape(inout Vertex v) {
    vec2 p = vec2(sinh(v.position.x * 7.0) * 4.0, 2.0 - v.position.y * 98.0);
    v.position = vec3(p.x, forest_floor(p) + 0.2 * min(p.y - FOREST_EDGE, 0.0), p.y);
}

void surface(inout Surface s) {
    float leaf = tile(s.position.xz * 0.2).a;
    vec4 ground = tile(s.position.xz * 0.07);
    s.color = mix(mix(vec3(0.03, 0.018, 0.01), vec3(0.3, 0.17, 0.06), pow(leaf, 3.0)),
        vec3(0.07, 0.17, 0.02) * (0.3 + ground.r), ramp(0.5, 0.7, ground.b - 0.1 * leaf));
    s.bump = 0.05 * leaf + 0.2 * ground.r;
    s.ior = 1.1;
    s.roughness = 0.75;
}
