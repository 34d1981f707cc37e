// Marine snow, in a box that wraps round the camera. The first are bubbles: a few strings
// that rise from the sand, and the breach's cloud.

#include "world.glsl"

const int IN_STRINGS = 200, BUBBLES = 1200;

vec4 home() {
    luck = dice(id);
    vec3 p = (luck.xyz + dice(id + 9999).xyz / 255.0) * 9.0
        + 0.15 * sin(time * 0.5 + luck.wxy * 9.0);
    if (id < IN_STRINGS) p.xz = dice(id / 40 + 5).xy * 9.0 + 0.06 * sin(time * 3.0 + luck.xz * 9.0);
    p.y += time * (id < BUBBLES ? 0.8 + luck.w : -0.08);
    p = mod(p - eye_position, 9.0) - 4.5;
    float radius = id < IN_STRINGS ? 0.012 + 0.035 * luck.w * luck.w
        : id < BUBBLES ? (0.015 + 0.1 * pow(luck.w, 4.0))
        * ramp(6.0, 1.0, story + luck.x * 2.0) : 0.004 + 0.006 * luck.w;
    return vec4(p + eye_position, radius * ramp(4.5, 3.5, length(p)) * ramp(0.3, 0.8, length(p)));
}

vec3 shape(vec2 uv, float t) {
    return site.xyz + facing(site.xyz - eye_position) * vec3(uv * 2.0 - 1.0, 0.0) * site.w;
}

void paint() {
    vec2 p = spot * 2.0 - 1.0;
    float r = length(p);
    glow = vec3(0.5, 0.8, 0.9) * ramp(1.0, 0.85, r)
        * (id < BUBBLES ? pow(r, 6.0) * (0.9 + 0.6 * p.y) + 3.0 * ramp(0.22, 0.1, length(p - 0.4))
        : 0.6 - 0.6 * r);
}
