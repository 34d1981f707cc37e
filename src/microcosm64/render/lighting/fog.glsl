// What the air or the water takes from light, and what it adds.

#include "ambient.glsl"

uniform vec3 mc_fog_scattering, mc_fog_extinction;  // per unit of length, at full density
uniform bool mc_fog_has_top, mc_fog_has_beams;
uniform float mc_fog_height, mc_fog_falloff, mc_fog_anisotropy;
// In a mirror's view, its plane. The fog up to there is the main view's to add.
uniform vec4 mc_fog_start;

float mc_fog_density(float y) {
    return mc_fog_has_top ? exp(min(mc_fog_height - y, 0.0) / mc_fog_falloff) : 1.0;
}

// The depth of fog at full density that there is above `y`, or none if it has no top.
float mc_fog_above(float y) {
    return mc_fog_has_top ? max(mc_fog_height - y, 0.0) + mc_fog_falloff * mc_fog_density(y) : 0.0;
}

// The length of fog at full density that is as thick as the way from `p` along `ray`.
float mc_fog_length(vec3 p, vec3 ray, float range) {
    float rise = ray.y * range;
    // A level ray would divide rounding errors by zero.
    if (!mc_fog_has_top || abs(rise) < 0.01) return range * mc_fog_density(p.y + 0.5 * rise);
    return (mc_fog_above(p.y) - mc_fog_above(p.y + rise)) / ray.y;
}

// What the fog leaves of the environment's light at `y`. What it scatters arrives all the same.
vec3 mc_ambient_transmittance(float y) {
    return exp(min(mc_fog_scattering - mc_fog_extinction, 0.0) * mc_fog_above(y));
}

#ifdef MC_LIGHTS
#include "lights.glsl"

// What it leaves of a light's on the way to `p`.
vec3 mc_light_transmittance(mc_Light light, vec3 p, vec3 l, float range) {
    float depth = mc_is_sun(light) ? mc_fog_above(p.y) / max(l.y, 0.05) : mc_fog_length(p, l, range);
    return exp(-mc_fog_extinction * depth);
}

#ifdef MC_BEAMS
#include "beams.glsl"
#endif
#endif

// The light that the fog adds between the eye and `p`, and the share of p's own that comes `through`.
vec3 mc_inscattered(vec3 p, out vec3 through) {
    vec3 ray = normalize(p - eye_position + 1e-9), start = eye_position;
    float towards = dot(mc_fog_start.xyz, ray);
    if (towards > 0.0) start -= ray * dot(mc_fog_start, vec4(start, 1.0)) / towards;
    float range = max(dot(p - start, ray), 1e-6);
    through = exp(-mc_fog_extinction * mc_fog_length(start, ray, range));
    // Most of the environment's light is scattered within one optical depth of the eye.
    float middle = min(0.5 * range, 1.0 / (mc_fog_extinction.g + 1e-9));
    vec3 light = mc_environment(ray, sqrt(1.0 - abs(mc_fog_anisotropy)))
        * mc_ambient_transmittance(start.y + ray.y * middle)
        * mc_fog_scattering / (mc_fog_extinction + 1e-12) * (1.0 - through);
#if defined MC_BEAMS && defined MC_LIGHTS
    for (int index = 0; index < (mc_fog_has_beams ? mc_light_count : 0); index++)
        light += mc_beam(mc_light(index), start, ray, range);
#endif
    return light;
}
