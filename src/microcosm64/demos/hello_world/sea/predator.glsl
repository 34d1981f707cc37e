// An anglerfish, all mouth, with a lamp.

#include "world.glsl"
#include "../common/anatomy.glsl"

uniform vec3 place, heading;

vec4 home() {
    return vec4(place, 2.2);
}

vec3 posed(int bone, vec3 p, float t) {
    // The jaws breathe, gape for the strike, and snap shut on nothing.
    float now = story + (t - time) * 1.35;
    float gape = 0.08 * sin(t * (now > 65.0 ? 7.0 : 1.5)) + 0.4 * ramp(62.0, 63.6, now)
        * ramp(64.15, 63.95, now) - 0.4 * ramp(63.95, 64.1, now) * ramp(65.5, 64.4, now);
    if (bone % 16 == 1) p = pitched(p, vec3(0.0, -0.3, 0.1), -gape);
    if (bone == 2) p.x += 0.3 * (abs(p.x) - 0.7) * sin(t * 5.0 - abs(p.x) * 3.0) * sign(p.x);
    if (bone % 16 == 3) p.xy += 0.1 * max(p.z - 0.7, 0.0) * sin(t * vec2(2.0, 2.7));
    p.x += 0.1 * pow(max(0.6 - p.z, 0.0), 1.5)
        * sin(p.z * 1.6 + t * 4.0 + 9.0 * ramp(62.5, 74.0, now) * 4.0);
    return place + heading * (t - time) + facing(heading) * p * 1.3;
}

void paint() {
    vec3 p = detail.xyz;
    float warts = clouds(p * 7.0),
        maw = ramp(0.75, 0.55, length((p - vec3(0.0, -0.25, 0.75)) * vec3(1.0, 1.3, 0.9)));
    float throat = ramp(0.1, 0.75, length(p - vec3(0.0, -0.22, 0.15)))
        * (0.8 + 0.2 * sin(p.z * 30.0));
    albedo = mix(vec3(0.2, 0.08, 0.08), vec3(0.05, 0.03, 0.07), ramp(-0.6, 0.4, spot.y))
        * (0.3 + 2.0 * warts * warts * 2.0);
    albedo = mix(mix(albedo, vec3(0.4, 0.01, 0.02) * throat, maw), vec3(0.9, 0.85, 0.7),
        ramp(0.62, 0.85, detail.w));
    // Its fins have rays.
    albedo *= 1.0 + 0.8 * sin(atan(p.y + 0.1, max(abs(p.x) - 0.6, -1.6 - p.z)) * 30.0)
        * ramp(0.0, 0.2, max(abs(p.x) - 0.9, -1.85 - p.z));
    relief = 0.05 * warts * (1.0 - detail.w);
    roughness = 0.35;
    openness = 0.2;
    // Its own lamp lights its face.
    const vec3 LAMP = vec3(0.0, 0.95, 2.05);
    vec3 to_lamp = facing(heading) * (LAMP - p);
    glow = vec3(0.6, 1.0, 0.8) * (albedo * 3.0 * max(dot(normal, normalize(to_lamp)) + 0.3, 0.0)
        / dot(to_lamp, to_lamp) + 25.0 * ramp(0.17, 0.14, length(to_lamp)));
    glow += albedo * 0.15 + vec3(0.01, 0.06, 0.14)
        * power(1.0 - abs(dot(normal, normalize(position - eye_position))), 3.0);
    glow += vec3(0.0, 0.8, 1.0)
        * ramp(0.05, 0.02, length(vec2(fract(p.z * 4.0) / 4.0 - 0.12, p.y + 0.1 * sin(p.z * 2.0))))
        * step(p.z, 0.0) * 2.0;
    eye(vec3(0.56, 0.55, 0.95), 0.16, vec3(1.0, 0.3, 0.02) * (0.5 + warts), 1.5);
}
