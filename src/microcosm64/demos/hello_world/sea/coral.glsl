// Four corals, each a bunch of turned forms: staghorn, tube sponge, plates and an anemone.

#include "world.glsl"

const int BRANCHES = 24;

vec4 home() {
    vec4 place = prop(BRANCHES);
    return place * float(id % BRANCHES < ivec4(24, 7, 5, 24)[int(luck.y * 3.9)]);
}

vec3 shape(vec2 uv, float t) {
    int kind = int(luck.y * 3.9);
    float n = float(id % BRANCHES), v = uv.y, radius = sqrt(1.001 - pow(v, 8.0));
    vec4 own = dice(id % BRANCHES + int(luck.x * 999.0));
    vec3 way = spread(n, 56.0), p = way * v * (0.8 + 0.4 * own.x) + vec3(0.0, v * v * 0.5, 0.0);
    if (kind == 0) {
        p += 0.08 * sin(v * 7.0 + own.yzw * 9.0) * v;
        radius *= 0.11 - 0.06 * v;
    } else if (kind == 1) {
        p = way * vec3(0.6 + 0.7 * v, 0.0, 0.6 + 0.7 * v)
            + vec3(0.0, (0.86 - abs(v - 0.86)) * (1.0 + own.x * 1.2), 0.0);
        radius = (0.13 + 0.1 * sin(v * 2.6)) * ramp(1.2, 0.75, v);
    } else if (kind == 2) {
        p = way * vec3(0.7, 0.0, 0.7)
            + vec3(0.0, sqrt(v) * (1.1 - 0.2 * n) + 0.04 * v * sin(uv.x * TAU * 2.0 + n), 0.0);
        way = vec3(0.0, 1.0, 0.0) + 0.3 * way;
        radius = 0.08 + v * v * v * 0.6;
    } else {
        p = p * 0.75 + 0.2 * v * v * sin(t * 1.5 + own.yzw * 2.0 + site.z - v * 2.0);
        radius *= 0.06 + 0.03 * v;
    }
    detail.x = float(kind);
    return site.xyz + site.w * vec3(1.15, 1.45, 1.15)
        * (p + facing(way) * vec3(vec2(radius, 0.0) * turn(uv.x * TAU), 0.0));
}

void paint() {
    prop(BRANCHES);
    float pores = grain(position * 45.0);
    albedo = mix(reef_color(luck.x) * (0.3 + 0.6 * spot.y), vec3(0.9, 0.75, 0.6),
        0.4 * ramp(0.8, 1.0, spot.y)) * (0.7 + 0.5 * pores);
    if (abs(detail.x - 1.0) < 0.5) albedo *= ramp(1.0, 0.87, spot.y);
    glow = albedo * (0.25 * sun_color.r + gloom() * spot.y * spot.y * (0.5 + pulse));
    relief = 0.006 * pores;
    openness = 0.3 + 0.7 * spot.y;
}
