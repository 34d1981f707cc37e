// The leaf on which the ladybug walks, and the smaller ones of its plant.

#include "world.glsl"

vec4 home() {
    return vec4(BIG_LEAF, 2.0);
}

vec3 shape(vec2 uv, float t) {
    float along = (uv.y - 0.2) / 0.8, stalk = max(-along, 0.0);
    float width = 0.02 + 0.42 * pow(max(sin(PI * pow(max(along, 0.0), 0.7)), 0.0), 1.2);
    vec3 p = on_leaf(vec2(along * 1.5 - 0.7, (uv.x * 2.0 - 1.0) * width));
    detail.xy = vec2(p.z - BIG_LEAF.z, along);
    const vec3 ROOT = vec3(-1.08, 0.0, -3.0);
    p -= ROOT + vec3(0.0, stalk * stalk * 13.0, 0.0);
    p.xz *= turn(float(id) * 0.9);
    return ROOT + p * (id < 1 ? 1.0 : 0.5 + 0.35 * dice(id).x);
}

void paint() {
    paint_leaf(detail.xy * vec2(2.6, 1.3), vec3(0.016, 0.1, 0.012));
    float cells = abs(clouds(position * 110.0) - 0.5);
    albedo *= 0.8 + 0.35 * ramp(0.04, 0.0, cells);
    relief = relief * 1.5 + 0.0003 * cells;
    roughness = 0.28;
}
