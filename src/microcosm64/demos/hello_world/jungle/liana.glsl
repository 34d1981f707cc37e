// Some sag from one tree to the next, and some hang straight to the ground.

#include "world.glsl"

vec4 home() {
    vec4 from = tree(id / 2), to = tree(id / 2 + 1);
    return vec4(from.xyz + vec3(3.0, 8.0, 0.0), from.w * to.w > 0.0 && abs(to.x - from.x) < 12.0
        && (to.x * from.x > 0.0 || id < 2) ? 7.0 : 0.0);
}

vec3 shape(vec2 uv, float t) {
    vec4 luck = dice(id + 7);
    float v = uv.y, sag = 4.0 * v * (1.0 - v);
    vec3 p = mix(tree(id / 2).xyz, tree(id / 2 + 1).xyz, id % 2 > 0 && id > 1
        ? luck.x * 0.5 + 0.1 * v : v);
    p.y = id % 2 > 0 && id > 1 ? 19.0 * v - 0.5 : mix(6.0 + 7.0 * luck.y, 6.0 + 7.0 * luck.z, v)
        - sag * (2.0 + 3.0 * luck.w);
    p += wind(p, t) * sag + 0.12 * sin(v * vec3(23.0, 17.0, 29.0) + luck.xyz * 9.0);
    return p + (0.025 + 0.04 * luck.w)
        * vec3(cos(uv.x * TAU) * vec2(0.7, v < 0.5 || id % 2 > 0 ? 0.7 : -0.7), sin(uv.x * TAU));
}

void paint() {
    albedo = mix(vec3(0.12, 0.08, 0.04), vec3(0.06, 0.15, 0.02), grain(position * 4.0));
}
