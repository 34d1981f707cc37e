#include "world.glsl"

vec4 home() {
    vec4 luck = dice(id + 21);
    float radius = 0.004 + 0.024 * pow(luck.z, 3.0);
    vec2 p = vec2(fract(float(id) * 0.618) * 0.85 - 0.5,
        (0.065 + radius + 0.16 * luck.y) * sign(luck.w - 0.5));
    return vec4(on_leaf(p) + vec3(0.0, radius * 0.4, 0.0), radius);
}

vec3 shape(vec2 uv, float t) {
    return site.xyz + ball(uv) * site.w * vec3(1.0, 0.85, 1.0);
}

// Each is a lens, which gathers the sun on its far side.
void paint() {
    vec3 ray = normalize(position - eye_position);
    float rim = 1.0 + dot(ray, normal);
    glow = seen_at(position + refract(ray, normal, 0.5) * site.w * 3.5) * (1.15 - rim)
        + vec3(0.6, 1.0, 0.3)
        * pow(max(dot(refract(ray, normal, 0.4) * 0.6 + normal, -sun_direction) * 0.8 + 0.15, 0.0),
        3.0);
    roughness = 0.1;
    openness = 4.0;
}
