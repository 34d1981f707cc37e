// Ferns and broad leaves in drifts along the way, and creepers that hang from the trees.

#include "land.glsl"
#include "../common/frond.glsl"

const int CREEPERS = 600;

void placement(inout Copy c, float t) {
    vec4 luck = random4(c.index / (2 * FRONDS), 5);
    vec2 p = vec2((0.2 + 13.0 * luck.x * luck.x) * sign(luck.z - 0.5), FOREST_EDGE - 1.0
        + 80.0 * luck.y);
    bool is_broad = fract(luck.z * 9.0) > 0.7;
    c.position = vec3(p.x, forest_floor(p) - 0.05, p.y);
    c.scale = (0.5 + 1.1 * luck.w * luck.w + 1.2 * luck.x) * ramp(-2.5, 4.0, abs(p.x)) * ramp(-50.0,
        -36.0, p.y) * step(1.6, distance(p, BIG_LEAF.xz));
    rosette(c, is_broad ? 0.36 : 0.26);
    c.data.xy = vec2(is_broad ? 0.0 : 22.0, 0.02);
    c.color.rgb = mix(vec3(0.04, 0.2, 0.07), vec3(0.22, 0.36, 0.03), fract(luck.x * 99.0));
    if (c.index < CREEPERS) {
        luck = random4(c.index, 6);
        place_tree(c, c.index / 6);
        c.position += lathe(luck.x, 0.9 + 1.2 * luck.y, 14.0 * c.scale);
        c.axes *= mat3(0.5, 0.0, 0.0, 0.0, -8.0 - 8.0 * luck.z, 0.0, 0.0, 0.0, 0.5);
        c.data.xy = vec2(-1.6, 0.15);
    }
}
