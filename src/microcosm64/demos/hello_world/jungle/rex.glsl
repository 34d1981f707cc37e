// The tyrannosaurus.

#include "world.glsl"
#include "../common/anatomy.glsl"
#include "gait.glsl"

const int THIGH = 1, SHIN = 2, FOOT = 3, JAW = 4;
const vec2 HIP = vec2(2.9, 0.0), KNEE = vec2(1.85, 0.65), ANKLE = vec2(0.9, -0.25);  // y and z

uniform float pace;  // steps a second
uniform float stare, snort;

vec4 home() {
    return vec4(REX_START + vec3(-steps * STRIDE, 2.0, 0.0), 4.0);
}

// Takes the line from a to b onto that from c to d.
vec2 carried(vec2 p, vec2 a, vec2 b, vec2 c, vec2 d) {
    b -= a;
    d -= c;
    return c + turn(atan(d.y, d.x) - atan(b.y, b.x)) * (p - a);
}

vec3 posed(int bone, vec3 p, float t) {
    float s = steps + pace * (t - time), sink = -0.1 * sin(s * TAU + 0.6) - 0.03 * sin(t * 2.0);
    bone %= 16;
    if (bone > 0 && bone < JAW) {
        // A foot stays planted for one step and swings for the next. The knee follows from that.
        float phase = fract((s + step(0.0, -p.x)) * 0.5 + 0.5), swing = ramp(0.5, 1.0, phase);
        vec2 moved = vec2(0.6 * sin(swing * PI), (2.0 * (swing - phase) + 0.5) * STRIDE);
        vec2 hip = HIP + vec2(sink, 0.0), ankle = ANKLE + moved, down = ankle - hip;
        vec2 knee = hip + down * 0.48 + vec2(down.y, -down.x)
            * sqrt(max(1.62 / dot(down, down) - 0.25, 0.0));
        p.yz = bone == THIGH ? carried(p.yz, HIP, KNEE, hip, knee) : bone == SHIN
            ? carried(p.yz, KNEE, ANKLE, knee, ankle)
            : ankle + (p.yz - ANKLE) * turn(-0.6 * sin(swing * PI));
    } else {
        float neck = ramp(1.2, 3.3, p.z), tail = max(-p.z, 0.0);
        if (bone == JAW) p = pitched(p, vec3(0.0, 3.85, 3.2), -0.16 - 0.14 * stare - 0.25 * snort);
        p = pitched(p, vec3(0.0, 3.4, 2.2),
            neck * (0.04 * cos(s * TAU) - 0.15 * stare + 0.12 * snort));
        p.xz = (p.xz - vec2(0.0, 2.2)) * turn(neck * stare * 1.15) + vec2(0.0, 2.2);
        p.xy += vec2(0.025 * tail * tail * sin(t * 1.6 - tail * 0.5) + 0.08 * sin(s * PI),
            sink * (1.0 - tail * 0.4));
    }
    return REX_START + vec3(-p.z - s * STRIDE, p.y, p.x);
}

void paint() {
    vec3 p = detail.xyz;
    float scales = min(abs(grain(p * 11.0) - 0.5) * 5.0, 1.0), blotch = clouds(p * 1.5),
        folds = sin(p.z * 14.0 + p.y * 5.0 + blotch * 22.0);
    float stripe = ramp(0.2, 0.6, sin(p.z * 5.5 + blotch * 7.0) + (p.y - 3.2) * 0.7)
        * ramp(-0.3, 0.3, spot.y);
    albedo = mix(vec3(0.42, 0.3, 0.14), mix(vec3(0.24, 0.09, 0.03), vec3(0.04, 0.025, 0.015),
        stripe), ramp(-0.7, -0.1, spot.y + blotch - 0.5)) * (0.7 + 0.35 * scales);
    albedo = mix(albedo, vec3(0.3, 0.02, 0.02),
        ramp(0.16, 0.1, abs(p.y - 3.72)) * step(3.3, p.z) * ramp(0.6, 0.9, abs(spot.y)));
    // Gums.
    albedo = mix(albedo, vec3(0.25, 0.04, 0.035), ramp(0.05, 0.3, detail.w) * step(3.3, p.z));
    albedo = mix(albedo, vec3(0.9, 0.8, 0.6), ramp(0.62, 0.85, detail.w));
    relief = 0.008 * scales + 0.012 * folds;
    roughness = 0.55;
    eye(vec3(0.44, 4.38, 3.72), 0.1, vec3(0.7, 0.25, 0.01), 0.5);
}
