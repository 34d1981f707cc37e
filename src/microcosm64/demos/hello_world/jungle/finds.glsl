// What the tide has left: starfish, shells and pebbles, and some rocks off to the sides.

#include "world.glsl"

const int ROCKS = 14;

vec4 home() {
    vec4 luck = dice(id + 300);
    float side = luck.x - 0.5;
    vec2 p = id < ROCKS ? vec2(sign(side) * 5.5 + side * 14.0, SHORE + 1.0 - 9.0 * luck.y)
        : vec2(sign(side) * 0.7 + side * 12.0, -55.0 - 5.0 * luck.y);
    return vec4(p.x, max(ground(p), SEA_LEVEL - 0.1), p.y, id < ROCKS ? 0.3 + luck.z * luck.z
        : (id % 7 < 1 ? 0.13 : 0.03) + 0.04 * luck.z);
}

vec3 shape(vec2 uv, float t) {
    vec3 p = ball(uv);
    if (id < ROCKS) p *= 0.9 + 0.4 * fbm(p * 1.4 + site.xyz, 3, 0);
    else if (id % 7 < 1)
        p *= vec3(1.0, 0.17, 1.0)
        * (0.35 + 0.65 * mix(1.0, power(1.0 - abs(sin(uv.x * PI * 5.0)) * 0.9, 1.3), length(p.xz)));
    else p *= vec3(1.0, 0.45, 0.8) * (1.0 + 0.05 * sin(uv.x * TAU * 9.0) * float(id % 2));
    p.xz *= turn(float(id));
    return site.xyz + p * site.w;
}

void paint() {
    float rough = clouds(position * (id < ROCKS ? 3.0 : 90.0));
    albedo = id < ROCKS
        ? vec3(0.3, 0.23, 0.18) * rough * (0.3 + ramp(0.1, 0.4, position.y - SEA_LEVEL))
        : (id % 7 < 1 ? vec3(0.8, 0.13, 0.03) : id % 2 < 1 ? vec3(0.25, 0.22, 0.2)
        : vec3(0.8, 0.6, 0.52)) * (0.5 + rough);
    relief = rough * site.w * 0.1;
    roughness = 0.45;
}
