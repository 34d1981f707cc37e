// The light of a sun or a lamp that the fog scatters once, into a ray. It is worked out where each
// surface is shaded, so glass, mirrors and probes all have it with no pass of their own.

#ifdef MC_SHADOWS
#include "shadows.glsl"
#endif

const float MC_SUN_STEPS = 24.0, MC_BEAM_STEPS = 10.0, MC_GLOW_STEPS = 3.0;

// Henyey and Greenstein's phase function, times pi.
float mc_phase(float cosine) {
    float g = mc_fog_anisotropy, spread = 1.0 + g * g - 2.0 * g * cosine;
    return 0.25 * (1.0 - g * g) * inversesqrt(spread) / spread;
}

// The part of `span`, in distances along a ray, that may be inside a spot's cone.
vec2 mc_inside_cone(mc_Light light, vec3 start, vec3 ray, vec2 span) {
    vec3 from_tip = start - light.position;
    float cosine2 = light.up.x * light.up.x, along = dot(ray, light.axis), ahead = dot(from_tip, light.axis);
    float a = along * along - cosine2 + 1e-9, b = along * ahead - dot(ray, from_tip) * cosine2;
    float square = b * b - a * (ahead * ahead - dot(from_tip, from_tip) * cosine2);
    vec2 ends = (vec2(-1.0, 1.0) * sign(a) * sqrt(max(square, 0.0)) - b) / a;
    // A ray that is steeper than the cone's side enters it or leaves it, and does not do both.
    if (a > 0.0) ends = along > 0.0 ? vec2(ends.y, span.y) : vec2(span.x, ends.x);
    return vec2(max(span.x, ends.x), min(span.y, ends.y));
}

// `mc_falloff` for a point in the air, which has no side and so takes all of an area light.
float mc_fluence(mc_Light light, vec3 p, out vec3 l, out float range) {
    float fluence = mc_falloff(light, p, l, range);
#ifdef MC_RECT
    vec3 front = 4.0 * cross(light.axis, light.up);
    if (light.kind == MC_A_RECT)
        fluence = max(dot(-l, front), 0.0) / length(front) * mc_window(light, range * range)
            / (range * range + length(front) / (2.0 * MC_PI));
#endif
#ifdef MC_TUBE
    if (light.kind == MC_A_TUBE) {
        float half_length = length(light.axis), along = dot(l * range, light.axis) / half_length;
        float apart = sqrt(max(range * range - along * along, light.radius * light.radius));
        vec2 ends = along + vec2(-half_length, half_length);
        vec2 sines = ends * inversesqrt(ends * ends + apart * apart);
        fluence = (sines.y - sines.x) / (2.0 * half_length * apart) * mc_window(light, range * range);
    }
#endif
    return fluence;
}

vec3 mc_beam(mc_Light light, vec3 start, vec3 ray, float range) {
    // A lamp's steps are at even angles as seen from it, so they crowd where it is brightest
    // (Kulla and Fajardo, 2012).
    vec3 to_lamp = light.position - start;
    float nearest = dot(to_lamp, ray), miss = distance(to_lamp, ray * nearest);
    vec2 span = vec2(0.0, range);
#ifdef MC_REACH
    float chord = sqrt(max(1.0 / (light.inverse_reach2 + 1e-20) - miss * miss, 0.0));
    span = vec2(max(nearest - chord, 0.0), min(nearest + chord, range));
#endif
#ifdef MC_SPOT
    if (light.kind == MC_A_SPOT) span = mc_inside_cone(light, start, ray, span);
#endif
#ifdef MC_TUBE
    if (light.kind == MC_A_TUBE) {
        vec3 across = light.axis - ray * dot(light.axis, ray);
        to_lamp += light.axis * clamp(-dot(to_lamp, across) / (dot(across, across) + 1e-9), -1.0, 1.0);
        nearest = dot(to_lamp, ray);
        miss = distance(to_lamp, ray * nearest);
    }
#endif
    miss = max(miss, light.radius + 1e-3) + (light.kind == MC_A_RECT ? 0.5 * length(light.axis) : 0.0);
    vec2 angles = atan((span - nearest) / miss);
    // A sun's steps crowd near the eye, as fast as the fog hides what is further off.
    float rate = mc_fog_extinction.g * max(mc_fog_length(start, ray, range) / range, 0.5 * mc_fog_density(start.y));
    rate = max(rate, 0.5 / range);
    float seen = 1.0 - exp(-rate * range);

    float steps = mc_is_sun(light) ? MC_SUN_STEPS
        : light.shadow_tile >= 0 || light.kind == MC_A_SPOT ? MC_BEAM_STEPS : MC_GLOW_STEPS;
    vec3 sum = vec3(0.0);
    for (float n = span.x < span.y ? mc_noise(3.0) : steps; n < steps; n++) {
        float tangent = tan(mix(angles.x, angles.y, n / steps));
        float along = nearest + miss * tangent;
        float stride = miss * (1.0 + tangent * tangent) * (angles.y - angles.x);
        if (mc_is_sun(light)) {
            float left = max(1.0 - seen * n / steps, 1e-6);
            along = -log(left) / rate;
            stride = seen / (rate * left);
        }
        vec3 p = start + ray * along, l;
        float apart, fluence = mc_fluence(light, p, l, apart);
        vec3 arriving = mc_light_transmittance(light, p, l, apart);
#ifdef MC_SHADOWS
        if (light.shadow_tile >= 0) arriving *= mc_hard_shadow(light, p);
#endif
#ifdef MC_GOBO
        vec4 gobo = mc_gobo(light, p, 0.4 * stride / steps);
        arriving *= gobo.rgb * gobo.a;
#endif
        sum += arriving * exp(-mc_fog_extinction * mc_fog_length(start, ray, along))
            * (fluence * mc_phase(dot(ray, l)) * mc_fog_density(p.y) * stride);
    }
    return sum * light.color * mc_fog_scattering / steps;
}
