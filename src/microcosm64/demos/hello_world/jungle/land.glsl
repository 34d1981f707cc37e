// A clearing at the origin, a way through the trees down -z, and then the beach.

#include "../common/common.glsl"

const float FOREST_EDGE = -43.0;
const vec3 BIG_LEAF = vec3(0.0, 1.0, -3.0), FOREST_SUN = vec3(-0.35, 0.52, -0.78);

float forest_floor(vec2 p) {
    return ramp(FOREST_EDGE, FOREST_EDGE + 6.0, p.y)
        * (0.15 * billows(vec3(p * 0.25, 0.0), 3) + 1.5 * ramp(2.0, 14.0, abs(p.x)));
}

// The trees stand on a jittered grid, bar the two that frame the beach.
void place_tree(inout Copy c, int n) {
    vec4 luck = random4(n, 3);
    vec2 p = (vec2(n % 10, n / 10) - vec2(4.5, 4.3) + (luck.xy - 0.5) * vec2(0.55, 0.8)) * 9.0;
    p.x += sign(p.x) * 1.2;
    if (n == 4 || n == 5) p = vec2(float(n) * 10.6 - 47.7, FOREST_EDGE + 1.0);
    c.position = vec3(p.x, forest_floor(p), p.y);
    c.scale = (0.88 + 0.35 * luck.z * ramp(6.0, 16.0, length(p + vec2(0.0, 9.0)) * 0.7))
        * step(1.6, length(cross(c.position - BIG_LEAF, FOREST_SUN * (X + Z))));
    c.axes = rotation(Y + 0.07 * X, luck.w * TAU) * mat3(X, Y * 0.9, Z) * 1.1;
}

// On the big leaf, which lies along x.
vec3 on_leaf(vec2 p) {
    return BIG_LEAF + vec3(p.x, -0.25 * p.x * p.x + abs(p.y) * (0.2 - 0.9 * abs(p.y)) - 0.15 * p.y,
        p.y);
}
