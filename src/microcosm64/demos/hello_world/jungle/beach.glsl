// Sand and sea are one sheet, whose cells grow with their distance from where the hero plays.

#include "../common/common.glsl"
#include "gait.glsl"
#include <ocean.glsl>

const float SHORE = -62.0, SEA_LEVEL = -0.72;

uniform float tide;  // one more for each breaker
uniform vec4 hero;  // where it stands, and the seconds since it landed

// How far out to sea a place is.
float offshore(vec2 p) {
    return SHORE - p.y + 0.7 * sin(p.x * 0.21) + 0.25 * sin(p.x * 0.67 + 1.0);
}

// Where a place is between two breakers. Each has a steep front, at 0.
float breaker(vec2 p) {
    return fract(offshore(p) / 11.0 + tide + 0.13 * sin(p.x * 0.3 + p.y * 0.2)
        + 0.03 * sin(p.x * 1.1) + p.x * 0.02);
}

float surf(vec2 p) {
    float phase = breaker(p), out_there = offshore(p);
    return ramp(0.0, 0.1, phase) * power(1.0 - phase, 4.0) * ramp(1.0, 9.0, out_there)
        * ramp(90.0, 15.0, out_there)
        * (0.6 + 0.45 * billows(vec3(p * vec2(0.15, 0.1), 0.0), 4));
}

// How deep the tyrannosaurus has trodden here. The sand that it displaced stands round the print.
float prints(vec2 p) {
    float nearest = round((REX_START.x - p.x) / STRIDE - 0.7);
    p -= REX_START.xz + vec2(-(nearest + 0.5) * STRIDE, mod(nearest, 2.0) * 1.5 - 0.75);
    p.y = abs(p.y);
    float toes = min(capsule_distance(p.xyy, vec3(0.0), vec3(-0.8, 0.0, 0.0), 0.1),
        capsule_distance(p.xyy, vec3(0.0), vec3(-0.65, 0.33, 0.33), 0.1));
    return (ramp(0.16, -0.04, toes) - 0.12 * ramp(0.4, 0.1, toes)) * step(nearest, steps);
}

void shape(inout Vertex v) {
    vec2 p = sinh(v.position.xy * vec2(13.0, 10.6) + vec2(0.0, 1.5)) * vec2(1.0, -1.0)
        + vec2(0.0, -63.0);
    v.position = vec3(p.x, clamp(-0.42 + (p.y + 53.0) * (p.y > -53.0 ? 0.042 : 0.033), SEA_LEVEL,
        -0.02), p.y);
}

void animate(inout Vertex v, Copy c, float t) {
    v.position.y += surf(v.position.xz);
}

void surface(inout Surface s) {
    vec2 p = s.position.xz;
    vec4 sand = tile(p * 0.06);
    float out_there = offshore(p), phase = breaker(p), trodden = prints(p),
        from_hero = distance(p, hero.xz);
    // The swash runs up the sand quickly and drains slowly, and the sand dries behind it.
    float depth = out_there + 3.2 * sin(PI * pow(fract(tide), 0.6)) + 1.5 * sand.b - 1.0;
    float wet = ramp(-9.0, -5.5, out_there + 4.0 * sand.b), is_water = ramp(0.0, 0.1, depth);
    s.color = vec3(0.6, 0.43, 0.26) * (0.75 + 0.5 * tile(p).r) * (1.0 - 0.6 * wet);
    s.bump = (0.04 * sand.r + 0.1 * sand.b + 0.004 * sin(p.y * 14.0 + sand.b * 20.0))
        * (1.0 - 0.93 * wet) * (1.0 - is_water) - 0.1 * trodden;
    s.color *= 1.0 - 0.6 * trodden;

    vec4 waves = ocean(p, clock, 5.0, 0.6 * length(fwidth(p)));
    s.normal -= vec3(waves.y, 0.0, waves.z) * is_water * (0.2 + 0.8 * ramp(0.0, 9.0, depth));
    s.color = mix(mix(vec3(0.0, 0.2, 0.2), vec3(0.0, 0.04, 0.09), ramp(4.0, 35.0, out_there)),
        s.color, exp(-max(depth, 0.0) * vec3(0.6, 0.2, 0.2)));
    // Far off, only the sides of the waves that face us are seen, and they mirror the high sky.
    s.normal.z += 0.2 * ramp(12.0, 50.0, out_there);
    // Rings spread from where the hero lands.
    s.bump += 0.02 * is_water * sin(from_hero * 22.0 - hero.w * 18.0)
        * exp(-abs(from_hero - 0.4 - hero.w) * 3.0 - hero.w);

    // Foam is thick at the swash's edge and on a breaker's front, and thins behind them into lace.
    vec4 lace = tile((p + vec2(0.0, out_there - depth) * 0.6) * vec2(0.07, 0.11) + sand.b * 0.06);
    float froth = exp(-depth * 2.5) + exp(-phase * 6.0) * ramp(0.0, 0.04, phase) * ramp(0.7, 0.35,
        sand.b + out_there * 0.003) * 1.4
        + 0.2 * ramp(10.0, 2.0, out_there) + exp(-abs(from_hero - 0.4 - hero.w * 0.8) * 6.0
        - hero.w) * 0.6 * hero.y;
    float foam = is_water * ramp(0.0, 0.5, froth - lace.g * 0.8 - lace.b * 0.7
        - 0.5 * tile(p * 0.35).g + 0.35);
    s.color = mix(s.color, vec3(0.9), foam);
    s.bump += 0.012 * foam + 0.03 * foam * lace.r;
    s.roughness = mix(mix(mix(0.8, 0.13, wet), mix(0.05, waves.w, ramp(0.0, 9.0, depth)), is_water),
        0.8, foam);
    s.ior = 1.33;
    // The low sun shines through a wave as it rises, and through foam.
    s.emission = sunlight * (vec3(0.0, 0.14, 0.2) * pow(surf(p), 2.0) * ramp(0.16, 0.05, phase)
        + vec3(0.06, 0.1, 0.17) * foam * (0.4 + lace.r));
}
