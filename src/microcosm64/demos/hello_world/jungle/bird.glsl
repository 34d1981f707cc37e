// Scarlet macaws, and blue and gold ones.

#include "world.glsl"
#include "../common/anatomy.glsl"

const vec3 FLIGHT = vec3(-2.1, 0.1, 0.25);

vec4 home() {
    float n = float(id);
    return vec4(vec3(0.0, 22.3 + sin(n * 2.4) * 0.9, -4.0 + 1.3 * cos(n * 1.9))
        + FLIGHT * (story - 16.5 - 0.65 * n), 1.0);
}

vec3 posed(int bone, vec3 p, float t) {
    float out_along = abs(p.x), beat = t * 9.0 + float(id) * 2.0;
    p.xy *= turn(-sign(p.x) * ramp(0.05, 0.6, out_along)
        * (0.1 + 0.75 * sin(beat - out_along * 1.3)));
    p.y += 0.04 * sin(beat + p.z * 2.0 + 2.5);
    p.xy *= turn(-0.35);
    return site.xyz + FLIGHT * (t - time) + facing(FLIGHT) * p;
}

void paint() {
    vec3 p = detail.xyz;
    float edge = abs(p.x) * 0.55 - p.z * (abs(p.x) > 0.14 ? 2.2 : 0.45),
        feathers = abs(sin(atan(p.z - 0.3, abs(p.x)) * 28.0));
    edge += 0.07 * feathers;
    albedo = id % 3 > 1 ? vec3(1.0, 0.5, 0.01) : vec3(0.9, 0.02, 0.01);
    albedo = mix(mix(albedo, vec3(1.0, 0.65, 0.02), ramp(0.2, 0.24, edge)), vec3(0.01, 0.15, 0.9),
        ramp(0.4, 0.44, edge));
    albedo = mix(albedo * (0.35 + 0.3 * feathers * ramp(0.1, 0.3, edge)), vec3(0.9, 0.85, 0.7),
        max(detail.w, ramp(0.06, 0.05, length(p.yz - vec2(0.05, 0.39)))));
    // The trailing edge is cut into feathers.
    cover = abs(p.x) < 0.2 ? 1.0
        : step(0.5 * ramp(-0.03, -0.14, p.z + 0.1 * max(abs(p.x) - 0.5, 0.0))
        + 0.5 * ramp(0.75, 0.95, abs(p.x)), feathers);
    glow = albedo * 0.06;
    relief = 0.01 * feathers;
    roughness = 0.9;
    eye(vec3(0.08, 0.07, 0.38), 0.025, vec3(0.0), 0.0);
}
