// A few that wander near the way, and then a school of hundreds that parts round the blob.

#include "world.glsl"
#include "../common/anatomy.glsl"

const int WANDERERS = 90;

vec3 swum(float t) {
    vec4 own = dice(id), shoal = dice(id / 9 + 999);
    if (id < WANDERERS) {
        float angle = t * (0.25 + 0.2 * shoal.x) * sign(shoal.y - 0.5) + shoal.z * 9.0;
        return vec3(cos(angle) * 4.0, id < 18 ? 12.0 : 1.4 + shoal.w * 2.0,
            sin(angle) * 2.0 + 5.0 - 6.0 * float(id / 9) - (id > 44 ? 84.0 : 0.0))
            + spread(float(id % 9), 9.0) * vec3(1.3, 0.7, 1.3) + 0.15 * sin(t * own.xyz * 3.0);
    }
    vec3 p = vec3(vec2(0.6 + 3.0 * sqrt(own.x), 0.0) * turn(own.y * TAU + t * 0.6 + own.z * 3.0),
        -147.0 + own.z * 22.0 + (t - T_LIFT_OFF) * 0.9);
    return p * vec3(1.2, 0.6, 1.0) + vec3(0.0, 5.0, 0.0);
}

vec3 parted(float t) {
    vec3 p = swum(t);
    for (int n = 0; n < 2; n++) {
        vec3 away = p - (n < 1 ? blob.xyz : eye_position);
        p.xy += away.xy / (length(away.xy) + 0.15) * 1.3 * exp(-dot(away, away) * 0.15);
    }
    return p;
}

vec4 home() {
    return vec4(parted(time), 0.2 + 0.08 * dice(id).w);
}

// A wave runs from the head to the tail, and grows on the way.
vec3 posed(int bone, vec3 p, float t) {
    p.x += 0.14 * (0.8 - p.z) * sin(p.z * 2.5 + t * 11.0 + float(id));
    return site.xyz + (swum(t) - swum(time)) + facing(swum(t + 0.1) - swum(t)) * p * site.w;
}

void paint() {
    float z = detail.z + 0.3 * detail.y * detail.y, bar = abs(fract(z * 1.6 + 0.85) - 0.5);
    int kind = id < WANDERERS ? id / 9 % 2 : 2;
    albedo = kind == 0 ? mix(vec3(1.0, 0.2, 0.01), vec3(1.0), ramp(0.13, 0.11, bar))
        * ramp(0.0, 0.04, abs(bar - 0.14))
        : kind == 1 ? mix(vec3(1.0, 0.75, 0.02), vec3(0.01, 0.1, 0.9), ramp(-0.7, -0.55, z))
        : mix(vec3(0.9, 0.9, 0.8), vec3(1.0, 0.62, 0.02),
        max(ramp(-0.2, 0.1, detail.y), ramp(-0.5, -0.7, z)));
    roughness = 0.3;
    glow = albedo * 0.15;
    eye(vec3(0.14, 0.1, 0.6), 0.1, vec3(1.0), 0.2);
}
