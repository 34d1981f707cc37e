// Sun, sky and fog. A Daylight sets these for whatever it draws.

#include <color.glsl>
#include <lighting.glsl>
#include <noise.glsl>
#include <shadow.glsl>
#include <view.glsl>

uniform vec3 sun_direction, sun_color, sky_color, horizon_color, ground_color;
uniform float fog, clouds;

// The sky along a ray, as a surface of that roughness mirrors it. At 1 it is the light on paper.
vec3 sky_light(vec3 ray, float roughness) {
    float blur = roughness * roughness;
    float height = 1.0 - exp(-max(ray.y + 0.5 * blur, 0.0) * mix(4.0, 1.5, blur));
    vec3 sky = mix(horizon_color, sky_color, height);
    float to_sun = max(dot(ray, sun_direction), 0.0);
    sky += sun_color * (0.05 * pow(to_sun, 6.0) + 0.15 * pow(to_sun, 90.0) * (1.0 - blur));
    return mix(ground_color, sky, smoothstep(-0.06 - blur, blur, ray.y));
}

// The same with its clouds, which thin out towards the horizon and blur away on rough surfaces.
vec3 cloudy_sky(vec3 ray, float roughness) {
    vec3 sky = sky_light(ray, roughness);
    float shows = smoothstep(0.0, 0.16, ray.y) * (1.0 - smoothstep(0.2, 0.5, roughness));
    if (shows * clouds == 0.0) return sky;
    float density = fbm(ray.xz / (ray.y + 0.15) * vec2(1.1, 1.9), 5, 3) + clouds - 0.5;
    vec3 thin = 0.5 * horizon_color + sun_color * (0.36 + 0.3 * dot(ray, sun_direction));
    vec3 cloud = mix(thin, 0.5 * (horizon_color + sky_color), smoothstep(0.1, 0.6, density));
    return mix(sky, cloud, shows * smoothstep(0.0, 0.3, density));
}

// Light from `position` as it reaches the eye. Far enough off, it is the sky at the horizon.
vec4 fogged(vec4 light, vec3 position) {
    vec3 ray = position - eye_position;
    float thickness = fog * length(ray);
    ray.y = max(ray.y, 0.0);
    vec3 haze = sky_light(normalize(ray + 1e-6), 0.0);
    return mix(vec4(haze, light.a), light, exp(-thickness * thickness));
}

// A surface's light, with the sky's share of it in alpha, as the renderer wants it.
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
