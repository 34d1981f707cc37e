// A humpback. It swims with its whole back, and its flukes and flippers trail.

#include "world.glsl"
#include "../common/anatomy.glsl"

vec4 home() {
    return vec4((28.0 - story) * 1.7, 9.4, -36.5 + (story - 28.0) * -0.5, 7.5);
}

vec3 posed(int bone, vec3 p, float t) {
    float back = max(3.0 - p.z, 0.0), side = max(abs(p.x) - 1.0, 0.0);
    p.y += (0.06 + 0.008 * back * back) * sin(t * 1.2 + p.z * 0.4) + 0.1 * side * side
        * sin(t * 1.2 - side * 0.5 + 2.0) * 0.6;
    p.xy *= turn(0.02 + 0.02 * min(p.z, 0.0));
    return site.xyz + facing(vec3(-1.7, 0.05, -0.5)) * p * 1.45
        + vec3(1.9, 0.0, 0.5) * (time - t);
}

void paint() {
    vec3 p = detail.xyz;
    float mottle = clouds(p * 2.0), belly = ramp(-0.2, -0.5, spot.y + (mottle - 0.5) * 1.2);
    float pleats = abs(sin(atan(p.x, 0.3 - p.y) * 17.0)),
        throat = ramp(-0.5, 1.0, p.z) * ramp(1.7, 1.4, abs(p.x)) * belly;
    albedo = mix(vec3(0.025, 0.04, 0.065), vec3(0.7, 0.72, 0.7), belly) * (0.6 + 0.8 * mottle)
        * (1.0 - 0.6 * throat * ramp(0.5, 0.0, pleats));
    // The mouth.
    albedo *= 1.0 - 0.9 * ramp(0.07, 0.02, abs(p.y - 0.1 + 0.5 * ramp(4.8, 3.0, p.z)))
        * step(3.1, p.z);
    relief = 0.02 * pleats * throat + 0.05 * ramp(0.7, 0.9, grain(p * 4.0)) * ramp(3.5, 4.5, p.z);
    roughness = 0.75;
    glow = albedo * vec3(0.05, 0.12, 0.16) * (1.0 - normal.y);  // light from the sand
    eye(vec3(1.3, -0.15, 2.95), 0.16, vec3(0.3), 0.0);
}
