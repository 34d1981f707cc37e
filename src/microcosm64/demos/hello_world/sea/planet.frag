// From orbit down to the swell. In the breach it is laid over the sea below, down to a waterline
// that sweeps up the lens.

#include "../common/weather.glsl"
#include "../common/stars.glsl"
#include <ocean.glsl>

uniform float sea_level, dawn, waterline;  // dawn brings it out of the last scene's black

in vec2 uv;
out vec4 color;

vec3 ground(vec3 p, vec3 ray, float far_km, float height_km) {
    vec3 up = normalize(p), place;
    float far = far_km * 1e3, footprint = far * 0.0012 / sqrt(abs(dot(ray, up)) + 0.01);
    vec4 waves;
    // Each step moves the point along the ray to the height that the waves have there.
    if (far_km < 0.3) far *= 0.6;
    for (int n = 0; n < (far_km < 0.3 ? 12 : 1); n++) {
        place = eye_position + ray * far;
        waves = ocean(place.xz, clock, 26.0, n > 10 || far_km > 0.29 ? footprint : 1.0);
        far += (place.y - sea_level - waves.x + 0.8) / (0.5 / (2.0 + far * 0.2) - ray.y);
    }
    vec3 normal = normalize(up - vec3(waves.y, 0.0, waves.z)), halfway = normalize(LOW_SUN - ray);
    vec3 overhead = p + LOW_SUN * sphere_span(p, LOW_SUN, PLANET_KM + 1.5).y;
    vec3 sun = SUN_LIGHT * sun_through_air(p + up * 0.01, LOW_SUN)
        * ramp(0.1, -0.1, cloud_density(overhead, cloud_cover(overhead), 1.0));
    float alpha = waves.w * waves.w, day = ramp(-0.15, 0.15, dot(up, LOW_SUN));
    alpha *= 1.0 + 0.4 * billows(p * 0.7, 4);  // winds mottle the sea
    // The sun shines green through the crests.
    vec3 water = vec3(0.002, 0.018, 0.045)
        + vec3(0.0, 0.07, 0.06) * ramp(-0.2, 0.9, waves.x) * ramp(-0.1, 0.3, normal.z);
    float glitter = alpha / (1.0 - power(dot(normal, halfway), 2.0) * (1.0 - alpha * alpha));
    return max(day, 0.04) * mix(water,
        baked_sky(normalize(reflect(ray, normal) + up * (0.3 * alpha + min(height_km, 0.3)))).rgb,
        0.02 + 0.7 * power(1.0 + dot(ray, normal) - alpha, 5.0))
            + sun * min(glitter * glitter * 0.02, 3.0)
        // Foam.
        + day * 0.45 * ramp(1.0, 1.6, waves.x + 0.7 - 1.5 * tile(place.xz * 0.1).g
        - tile(place.xz * 0.05).r) * exp(-far_km * 4.0);
}

void main() {
    set_planet();
    float above = uv.y - waterline + 0.08 * sin(uv.x * 5.0 + clock * 9.0)
        + 0.02 * billows(vec3(uv * 9.0, clock * 4.0), 2);
    if (above < 0.0) discard;
    vec3 ray = view_ray(uv - vec2(0.0, 0.1 * exp(-above * 25.0)));  // the meniscus is a lens
    vec3 start = (eye_position - Y * sea_level) * 1e-3 + Y * PLANET_KM,
        to_sun = ray * facing(LOW_SUN);
    // Near the sea a float cannot hold both the planet's radius and our height.
    vec2 span = sphere_span(start, ray, PLANET_KM);
    float height = length(start) - PLANET_KM;
    float far = height > 0.4 ? span.x : max(eye_position.y - sea_level, 0.3) / -ray.y * 1e-3;
    bool is_ground = far > 0.0 && span.y > span.x;
    vec3 night = stars(to_sun * vec3(-1.0, 1.0, -1.0)) * ramp(9.0, 120.0, height) + star(to_sun);
    vec3 light = night, through;

    const vec3 MOON = vec3(30.0, 640.0, -2000.0);
    vec2 moon = sphere_span(start - MOON, ray, 80.0);
    vec3 normal = normalize(start + ray * moon.x - MOON);
    if (moon.y > moon.x && height > 9.0)
        light = vec3(0.002, 0.003, 0.006) * (2.0 + billows(normal, 4))
            + 0.9 * max(dot(normal, LOW_SUN) + 0.05 * billows(normal * 5.0, 4) + 0.3, 0.0)
            * ramp(9.0, 40.0, height);

    // A mist on the water softens the horizon.
    if (is_ground) light = mix(ground(start + ray * far, ray, far, height), vec3(0.3, 0.3, 0.33)
        + vec3(0.9, 0.6, 0.25) * power(to_sun.z, 16.0),
        0.9 * exp(-abs(ray.y) * 50.0) * exp(-2.0 * height));
    else far = 3e3;
    vec3 sky = planet_sky(start, ray, far, LOW_SUN, fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))
        + clock * 37.0 + view_projection[2].x * 1e5), through);
    light = mix(night, light * through + sky * SUN_LIGHT, dawn);
    color = vec4(mix(light, vec3(0.5, 1.0, 1.1), ramp(0.025, 0.0, above)), 1.0);
    vec4 clip = view_projection * vec4(eye_position + ray * far * 1e3, 1.0);
    gl_FragDepth = min(clip.z / clip.w * 0.5 + 0.5, 1.0);
}
