// The light that does not come straight from a lamp: the environment's, the probes' and the grid's.

#include "common.glsl"
#include "octahedral.glsl"

uniform vec3 mc_environment_color;
#ifdef MC_ENVIRONMENT
uniform sampler2D mc_environment_map;
uniform float mc_environment_rotation;

vec3 mc_unturned(vec3 ray) {
    float c = cos(mc_environment_rotation), s = sin(mc_environment_rotation);
    return vec3(c * ray.x - s * ray.z, ray.y, s * ray.x + c * ray.z);
}
#endif

// From the unit direction `ray`, blurred for that roughness. At 1 it is the diffuse light.
vec3 mc_environment(vec3 ray, float roughness) {
#if defined MC_ENVIRONMENT
    return mc_environment_color * mc_prefiltered(mc_environment_map, 0, mc_unturned(ray), roughness);
#elif defined MC_WORLD
    return mc_environment_color;
#else
    return cloudy_sky(ray, roughness);
#endif
}

#ifdef MC_PROBES
uniform sampler2D mc_probe_maps;
uniform int mc_probe_count;
uniform vec3 mc_probes[24];  // each one's position, and its box's two corners

// What the probes round `p` see, premultiplied by their weight. The first in the list come first.
vec4 mc_probes_at(vec3 p, vec3 ray, float roughness) {
    vec4 sum = vec4(0.0);
    for (int probe = 0; probe < mc_probe_count; probe++) {
        vec3 low = mc_probes[3 * probe + 1], high = mc_probes[3 * probe + 2];
        vec3 outside = max(low - p, p - high) / (high - low);
        float weight = 1.0 - smoothstep(0.02, 0.1, max(outside.x, max(outside.y, outside.z)));
        // The ray is followed to the box's side, and the probe looks at that point.
        vec3 exits = abs((mix(low, high, step(0.0, ray)) - clamp(p, low, high)) / (abs(ray) + 1e-6));
        vec3 seen = p + ray * min(exits.x, min(exits.y, exits.z)) - mc_probes[3 * probe];
        seen = mix(normalize(seen + 1e-6), ray, roughness * roughness);
        sum += vec4(mc_prefiltered(mc_probe_maps, probe, seen, roughness), 1.0) * weight * (1.0 - sum.a);
    }
    return sum;
}
#endif

#ifdef MC_BOUNCE
#include "irradiance_grid.glsl"
#endif

// The diffuse light at `p` on the side `n`. `open_sky` scales the environment where it is reflected:
// a room that the sky does not light must not mirror it either.
vec3 mc_irradiance(vec3 p, vec3 n, out float open_sky) {
    vec3 sky = mc_environment(n, 1.0), light = sky;
    open_sky = 1.0;
#ifdef MC_PROBES
    vec4 probes = mc_probes_at(p, n, 1.0);
    light = probes.rgb + light * (1.0 - probes.a);
#endif
#ifdef MC_BOUNCE
    vec4 grid = mc_grid_at(p, n);
    light = grid.rgb + light * (1.0 - grid.a);
    open_sky = min(luminance(light) / (luminance(sky) + 1e-9), 1.0);
#endif
    return light;
}

// The light that a lobe of that roughness gathers from `ray`.
vec3 mc_radiance(vec3 p, vec3 ray, float roughness, vec3 irradiance, float open_sky) {
    vec3 light = mc_environment(ray, roughness);
#ifdef MC_BOUNCE
    light = light * open_sky * open_sky + irradiance * (1.0 - open_sky * open_sky);
    light = mix(light, irradiance, roughness * roughness);
#endif
#ifdef MC_PROBES
    vec4 probes = mc_probes_at(p, ray, roughness);
    light = probes.rgb + light * (1.0 - probes.a);
#endif
    return light;
}
