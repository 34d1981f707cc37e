// How every surface is lit. An act's world.glsl includes it.

#include "stuff.glsl"

// Each act has its own: the light from a direction, the sun at the surface, how much of the sky
// reaches it, and the air between.
vec3 surroundings(vec3 ray);
vec3 sunlight(vec3 n);
vec3 shelter();
vec3 hazed(vec3 light);

// The share of the last `lit()` that occlusion may dim: neither haze nor glow.
float dimmable_share;

// The light that reaches the eye. Alpha is the sky's share of what the surface reflects.
vec4 lit() {
    vec3 v = normalize(eye_position - position), n = normal;
    float to_sun = dot(n, sun_direction);
    vec3 sun = sunlight(n * sign(to_sun));
    sun *= min(ggx_light(n, v, sun_direction, albedo, vec3(0.04), roughness), 30.0)
        + albedo * vec3(1.5, 1.4, 0.5) * translucency * max(-to_sun, 0.0);
    // The blob shades what is under it, and focuses the sun into the middle of its own shadow.
    vec3 away = (blob.xyz - position) / blob.w;
    float off_axis = length(cross(away, sun_direction)), gap = length(away);
    if (id >= 0 && dot(away, sun_direction) > 0.0)
        sun *= mix(vec3(0.2, 0.45, 0.7) + 2.5 * exp(-11.0 * off_axis * off_axis), vec3(1.0),
            ramp(0.8, 1.15, off_axis));
    vec3 sky = albedo * mix(ground_color, sky_color, 0.5 + 0.5 * n.y)
        + mirrored_share(vec3(0.04), roughness, abs(dot(n, v)))
            * mix(surroundings(reflect(-v, n)), sky_color, ramp(0.2, 0.6, roughness));
    sky *= shelter() * openness * (1.0 - 0.7 * max(dot(n, away), 0.0) / max(gap * gap * gap, 1.0));
    vec3 light = hazed(sun + sky + glow);
    dimmable_share = luminance(light - hazed(glow)) / (luminance(light) + 1e-5);
    return vec4(light, luminance(sky) / (luminance(sun + sky) + 1e-5));
}
