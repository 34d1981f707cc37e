// Tufts of sea grass, and kelp, whose blades stand one above another on a swaying line.

#include "world.glsl"

const int BLADES = 20;

vec4 home() {
    vec4 place = prop(BLADES);
    return is_kelp(place.xyz) ? place + vec4(0.0, 5.0, 0.0, 4.0) * place.w
        : place * vec4(1.0, 1.0, 1.0, 1.5);
}

vec3 shape(vec2 uv, float t) {
    vec4 foot = prop(BLADES), own = dice(id % BLADES + int(luck.x * 999.0));
    bool kelp = is_kelp(foot.xyz);
    float width = sin(PI * (0.04 + 0.95 * uv.y)) * (uv.x - 0.5);
    vec3 p = kelp ? vec3(0.9 * uv.y * uv.y + width * 0.2, float(id % BLADES) * 0.5 + 1.9 * uv.y,
        width * 0.5)
        : vec3(0.4 * own.x + uv.y * uv.y * own.z * 0.6, uv.y * (0.8 + 1.6 * own.y), width * 0.1);
    p.xz *= turn(float(id % BLADES) * 2.4);
    p.xz += min(p.y * p.y * 0.07, 0.3) * sin(vec2(1.3, 0.9) * t - p.y * 0.8 + foot.z * 0.5)
        + 0.04 * uv.y * sin(uv.y * 9.0 - t * 3.0 + own.xy * 9.0);
    detail.x = float(kelp);
    return foot.xyz + p * foot.w;
}

void paint() {
    albedo = mix(vec3(0.06, 0.3, 0.04), vec3(0.36, 0.3, 0.025), detail.x) * (0.3 + spot.y)
        * (0.8 + 0.4 * abs(spot.x - 0.5));
    // In the dark its edges carry beads of living light.
    glow = albedo * 0.15 * sun_color + vec3(0.02, 0.5, 0.6) * gloom() * (0.4 + pulse)
        * ramp(0.3, 0.5, abs(spot.x - 0.5)) * ramp(0.6, 1.0, sin(spot.y * 40.0 + float(id)));
    translucency = 0.8;
}
