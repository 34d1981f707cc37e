// The sky, as sunlight that the air and the haze scatter. Lengths are in kilometres.

#include "common.glsl"

uniform vec4 mc_sky_sun;  // its direction, and its radius in radians
uniform vec3 mc_sky_sunlight;  // what is left of it at the ground
uniform vec3 mc_sky_ground;
uniform vec4 mc_sky_ozone;  // its optical depth straight up, and its height
uniform vec4 mc_sky_scattering;  // at sea level: the air's in red, green and blue, and the haze's
uniform vec3 mc_sky_sizes;  // the scale heights of the air and the haze, and the planet's radius

// The length of sea-level air, and of haze, from `height` out to space along a ray whose cosine
// with the vertical is `up`. It is Schüler's approximation of the Chapman function (2012).
vec2 mc_air_mass(float height, float up) {
    vec2 scale = mc_sky_sizes.xy, level = sqrt(0.5 * MC_PI * mc_sky_sizes.z / scale);
    vec2 rising = scale * exp(-height / scale) * level / ((level - 1.0) * abs(up) + 1.0);
    // A ray that dips passes its lowest point, and so has two level halves less the part behind it.
    float lowest = height - 0.5 * mc_sky_sizes.z * up * up;
    return up >= 0.0 ? rising : 2.0 * scale * level * exp(min(-lowest / scale, 30.0)) - rising;
}

// What is left of the sunlight at that height. Ozone, which keeps the twilight blue, is a thin shell.
vec3 mc_sunlight_at(float height, float up) {
    vec2 mass = mc_air_mass(height, up);
    float slant = inversesqrt(up * up + 2.0 * max(mc_sky_ozone.a - height, 8.0) / mc_sky_sizes.z);
    return exp(-mc_sky_scattering.rgb * mass.x - mc_sky_scattering.a * mass.y - mc_sky_ozone.rgb * slant);
}

vec3 mc_scattered_sunlight(vec3 ray) {
    const float STEPS = 16.0, TOP_KM = 50.0, HAZE_ANISOTROPY = 0.76;
    // Light that is scattered more than once, as a share of the sunlight at this height. It is bluer
    // under a low sun, since it has come the long way round by the sky.
    const float MULTIPLE = 0.3, MULTIPLE_KM = 20.0;
    vec3 sun = mc_sky_sun.xyz, light = vec3(0.0), through = vec3(1.0);
    float planet = mc_sky_sizes.z, cosine = dot(ray, sun), g = HAZE_ANISOTROPY;
    float rayleigh = 0.1875 * (1.0 + cosine * cosine);
    float mie = 0.25 * (1.0 - g * g) / pow(1.0 + g * g - 2.0 * g * cosine, 1.5);
    float end = sqrt(planet * (planet * ray.y * ray.y + 2.0 * TOP_KM)) - planet * ray.y;
    for (float n = 0.5; n < STEPS; n++) {
        float along = end * n * n / (STEPS * STEPS), stride = end * 2.0 * n / (STEPS * STEPS);
        vec3 p = vec3(0.0, planet, 0.0) + ray * along;
        float height = along * (ray.y + 0.5 * along / planet), up = dot(normalize(p), sun);
        vec2 mass = exp(-height / mc_sky_sizes.xy) * stride;
        vec3 air = mc_sky_scattering.rgb * mass.x, haze = vec3(0.9 * mc_sky_scattering.a * mass.y);
        vec3 once = (air * rayleigh + haze * mie) * mc_sunlight_at(height, up);
        vec3 again = MULTIPLE * (air + haze) * mc_sunlight_at(MULTIPLE_KM, max(up, 0.02))
            * smoothstep(-0.2, 0.3, up) * mix(vec3(0.5, 0.8, 1.3), vec3(1.0), clamp(2.0 * up, 0.0, 1.0));
        vec3 depth = air + haze / 0.9 + 1e-4, kept = exp(-depth);
        light += through * (once + again) * (1.0 - kept) / depth;
        through *= kept;
    }
    return light;
}

vec3 environment(vec3 ray) {
    vec3 sky = mc_scattered_sunlight(normalize(vec3(ray.x, max(ray.y, 1e-3), ray.z)));
    vec3 land = mc_sky_ground * (mc_sky_sunlight * max(mc_sky_sun.y, 0.0) + 0.3 * sky);
    return mix(land, sky, exp(min(ray.y, 0.0) * 12.0));
}

#define MC_HAS_SUN_DISC
// It is far dimmer than the real one, whose bloom would drown the picture. The `Sun` lights the scene.
vec3 mc_sun_disc(vec3 ray) {
    float off_centre = distance(ray, mc_sky_sun.xyz) / max(mc_sky_sun.w, 1e-3);
    return 40.0 * mc_sky_sunlight * (1.0 - smoothstep(0.8, 1.1, off_centre)) * step(0.0, ray.y);
}
