// A mirror floor under a synthwave dusk.

#include "../common/light.glsl"

const vec3 SEED = vec3(0.0, 5.0, 0.0);

// How far all things have fallen back into the seed.
float collapse(float t) {
    return t > T_CODA ? 0.0 : ramp(T_COLLAPSE, T_BLACK - 0.8, t);
}

float awake() {
    return ramp(T_BANG, T_BANG + 0.3, time) * (1.0 - collapse(time - 0.5));
}

// The breakdown's teal.
vec3 mood(vec3 color) {
    return mix(color, color.grb * vec3(0.2, 0.4, 0.45) + color.r * vec3(0.0, 0.0, 0.3),
        ramp(-0.5, 1.0, time - T_BREAKDOWN) * ramp(0.3, -0.6, time - T_HOOK_B));
}

vec3 candy(int n) {
    const vec3 SWEETS[] = vec3[](vec3(1.0, 0.04, 0.25), vec3(0.02, 0.6, 0.9), vec3(1.0, 0.55, 0.02),
        vec3(0.35, 0.08, 1.0), vec3(0.15, 0.85, 0.3), vec3(1.0, 0.17, 0.03), vec3(0.9, 0.75, 0.8));
    return SWEETS[n % 7];
}

vec3 dusk(vec3 ray) {
    float height = abs(ray.y), ahead = 0.5 - 0.5 * ray.z;
    vec3 light = vec3(0.003, 0.002, 0.018) + vec3(0.035, 0.004, 0.09) * exp(-height * 6.0)
        + vec3(0.36, 0.025, 0.09) * exp(-height * 24.0) * (0.25 + ahead * ahead);
    // The sun has more of itself cut away towards the bottom. In the end it sets.
    vec2 p = vec2(ray.x, height - 0.13 + 0.3 * ramp(T_CODA + 3.0, T_END + 1.0, time)) / 0.22;
    float bands = ramp(-0.06, 0.06, abs(fract(p.y * 7.0 + time * 0.3) - 0.5) + p.y * 0.3 - 0.19);
    vec3 sun = mix(vec3(0.3, 0.004, 0.1), vec3(1.6, 0.5, 0.03), pow(ramp(-0.4, 1.1, p.y), 1.5));
    if (ray.y < 0.0) sun *= 0.35 * exp(ray.y * 7.0);  // its reflection
    if (ray.z < 0.0)
        light = mix(light + sun * 0.12 * exp(-length(p) * 1.6), sun,
            ramp(1.0, 0.99, length(p)) * bands);
    return mood(light);
}

// With two soft lamps, for the toys to shine with.
vec3 surroundings(vec3 ray) {
    return awake() * (dusk(ray) * 4.0 + 9.0 * ramp(0.93, 0.96, dot(ray, sun_direction))
        + vec3(0.3, 2.5, 5.0) * ramp(0.75, 0.95, dot(ray, vec3(0.9, 0.3, -0.3))));
}

vec3 sunlight(vec3 n) {
    return sun_color * sun_visibility(position, n);
}

vec3 shelter() {
    return vec3(1.0);
}

vec3 hazed(vec3 light) {
    return light * awake();
}
