// Sun, sky and fog. `mc.Daylight` sets these uniforms for whatever it draws, and its `uniforms`
// holds them for a program of your own. Positions and directions are in world space, with +Y up.
// Colours are linear RGB.

#include <color.glsl>
#include <lighting.glsl>
#include <noise.glsl>
#include <shadow.glsl>
#include <view.glsl>

// `sun_direction` is the unit vector towards the sun. `sun_color` is what a white matte surface
// that faces the sun shows. The other three are the sky's light from overhead, at the horizon, and
// from below the horizon.
uniform vec3 sun_direction, sun_color, sky_color, horizon_color, ground_color;
// `fog` is a density, per world unit: at a distance of 1 / `fog`, about two thirds of a surface's
// light is lost. `clouds` is the cloud cover, from 0 to 1.
uniform float fog, clouds;

// The cloudless sky's light from the unit direction `ray`, blurred as a surface of that `roughness`
// (0 to 1) reflects it. At roughness 1 it is the diffuse light on a white surface whose normal is
// `ray`.
vec3 sky_light(vec3 ray, float roughness) {
    float blur = roughness * roughness;
    float height = 1.0 - exp(-max(ray.y + 0.5 * blur, 0.0) * mix(4.0, 1.5, blur));
    vec3 sky = mix(horizon_color, sky_color, height);
    float to_sun = max(dot(ray, sun_direction), 0.0);
    // Its 6th and 90th powers. Compilers turn only the smallest powers into products.
    float halo = pow(to_sun * to_sun * to_sun, 2.0), glare = halo * halo * halo;
    sky += sun_color * (0.05 * halo + 0.15 * glare * pow(glare, 4.0) * (1.0 - blur));
    return mix(ground_color, sky, smoothstep(-0.06 - blur, blur, ray.y));
}

// `sky_light` with the clouds. They thin out towards the horizon, and are gone at a `roughness` of
// 0.5.
vec3 cloudy_sky(vec3 ray, float roughness) {
    vec3 sky = sky_light(ray, roughness);
    float shows = smoothstep(0.0, 0.16, ray.y) * (1.0 - smoothstep(0.2, 0.5, roughness));
    // Five octaves of `fbm`, in a loop that stops early: llvmpipe runs both sides of a branch.
    vec2 place = ray.xz / (ray.y + 0.15) * vec2(1.1, 1.9);
    float density = clouds - 0.5, weight = 32.0 / 31.0;
    int octave = 0, octaves = shows * clouds == 0.0 ? 0 : 5;
    do {
        density += (weight *= 0.5) * value_noise(place, 192 + octave);
        place *= 2.0;
    } while (++octave < octaves);
    if (octaves == 0) return sky;
    vec3 thin = 0.5 * horizon_color + sun_color * (0.36 + 0.3 * dot(ray, sun_direction));
    vec3 cloud = mix(thin, 0.5 * (horizon_color + sky_color), smoothstep(0.1, 0.6, density));
    return mix(sky, cloud, shows * smoothstep(0.0, 0.3, density));
}

// Applies fog to the `light` that leaves `position`, on its way to the eye. From far enough off,
// the result is the sky's colour. Alpha is unchanged.
vec4 fogged(vec4 light, vec3 position) {
    vec3 ray = position - eye_position;
    float thickness = fog * length(ray);
    ray.y = max(ray.y, 0.0);
    vec3 haze = sky_light(normalize(ray + 1e-6), 0.0);
    return mix(vec4(haze, light.a), light, exp(-thickness * thickness));
}

// The light that a surface at `position` with the unit normal `n` sends to the eye, from the
// shadowed sun and the sky, before fog. `albedo`, `roughness` and `metallic` are from 0 to 1. Alpha
// is the sky's share of the light, from 0 to 1, which ambient occlusion may dim.
vec4 daylit(vec3 position, vec3 n, vec3 albedo, float roughness, float metallic) {
    vec3 v = normalize(eye_position - position);
    vec3 diffuse = albedo * (1.0 - metallic), f0 = mix(vec3(0.04), albedo, metallic);
    vec3 sun = sun_color * ggx_light(n, v, sun_direction, diffuse, f0, roughness);
    sun = min(sun, 200.0) * sun_visibility(position, n);
    vec3 sky = diffuse * sky_light(n, 1.0)
        + mirrored_share(f0, roughness, max(dot(n, v), 0.0))
            * cloudy_sky(reflect(-v, n), roughness);
    return vec4(sun + sky, luminance(sky) / max(luminance(sun + sky), 1e-6));
}
