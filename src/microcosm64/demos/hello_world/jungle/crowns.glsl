// The trees' leaves, as clumps of cards at the tips of their branches.

#include "land.glsl"

const int TIPS = 27, CLUMPS = 31, CARDS = 7;

uniform vec3 tips[TIPS];

void placement(inout Copy c, float t) {
    place_tree(c, c.index / (CLUMPS * CARDS));
    vec4 luck = random4(c.index, 0);
    vec3 outward = ball(luck.xy * vec2(1.0, 0.7) + vec2(0.0, 0.3));
    c.color.rgb = mix(vec3(0.03, 0.14, 0.06), vec3(0.16, 0.28, 0.03), fract(c.scale * 99.0))
        * (0.7 + 0.6 * luck.w);
    int clump = c.index / CARDS % CLUMPS;
    // The last few clumps are ivy, round the trunk.
    c.position += clump < TIPS ? c.axes * tips[clump] * c.scale + outward * vec3(2.4, 0.9, 2.4)
        : c.axes * lathe(luck.x * 0.6, 1.5 - 0.7 * luck.y, 2.5 + 9.0 * luck.y) * c.scale;
    if (clump >= TIPS) c.scale *= 0.4;
    c.axes = facing(outward + 0.2 * Y);
    // Wells of light go down through the canopy, and one ends on the big leaf.
    vec3 from_leaf = cross(c.position - BIG_LEAF, FOREST_SUN);
    c.scale *= 3.6 * step(2.6, length(from_leaf)) * step(billows(from_leaf * 0.12, 1), 0.15)
        * step(7.5, length(c.position.xz - vec2(-1.0, 20.0)))
        * step(7.5, length(c.position.xz + vec2(1.0, 3.0)));
    c.data.xy = luck.zw;
}

void animate(inout Vertex v, Copy c, float t) {
    v.position += 0.025 * sin(t * vec3(1.1, 1.7, 1.3) + c.position.zxy + v.position.yxy * 4.0);
}

void surface(inout Surface s) {
    vec2 p = s.local_position.xy;
    float leaf = tile(p * 0.42 + copy_data.xy).a;
    s.color *= 0.4 + leaf;
    s.alpha = 0.2 + leaf - 2.9 * dot(p, p);
    s.normal += 0.8 * sin(leaf * vec3(9.0, 13.0, 17.0));
    s.translucency = 0.5;
    s.roughness = 0.6;
}
