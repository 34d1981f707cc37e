// The light that comes to a surface straight from the world's suns and lamps.

#include "brdf.glsl"
#include "air.glsl"
#include "lights.glsl"
#ifdef MC_SHADOWS
#include "shadows.glsl"
#endif
#if defined MC_RECT || defined MC_TUBE
#include "area_lights.glsl"
#endif

#if defined MC_SHADOWS && (defined MC_SUBSURFACE || defined MC_SURFACE)
// How far a light goes through a body to reach a point just under its surface (Jimenez, 2010).
float mc_depth_in_body(mc_Light light, Surface s, float range) {
    float spread = max(s.subsurface.r, max(s.subsurface.g, s.subsurface.b));
    vec3 p = s.position - s.geometric_normal * spread * (0.03 + 0.2 * mc_noise(8.0));
    int tile = mc_shadow_tile(light, p);
    mat4 view = mc_shadow_views[tile];
    vec3 place = mc_shadow_place(tile, view * vec4(p, 1.0));
    float front = textureLod(mc_shadow_depths, place.xy, 0.0).r;
    return max(place.z - front, 0.0)
        * (mc_is_sun(light) ? 2.0 / length(transpose(view)[2].xyz) : range / max(1.0 - front, 1e-7));
}
#endif

vec3 mc_lit_by(mc_Light light, Surface s, mc_Layers layers) {
    vec3 l;
    float range, falloff = mc_falloff(light, s.position, l, range);
    vec3 reflected = mc_from_point(s, layers, l, light.radius / range) * falloff;
#if defined MC_RECT || defined MC_TUBE
    if (light.kind >= MC_A_RECT) {
        float radiance;
        mat3 outline = mc_outline(light, s.position, radiance);
        mat3 local = transpose(mc_axes(s.normal, s.view)) * outline;
        vec3 mean = mc_vector_form_factor(local);
        float front = mean.z;
        reflected = layers.diffuse * mc_surface_share(s) * front
            * mc_entering(layers.specular, front / (length(mean) + 1e-20));
#if defined MC_TRANSLUCENCY || defined MC_SURFACE
        reflected += layers.diffuse * s.translucency * mc_form_factor(-local);
#endif
        // The fitted lobe reaches under the horizon, where the real one has nothing.
        float is_up = min(20.0 * front * range * range / length(cross(outline[0], outline[1])), 1.0);
        reflected += layers.specular.albedo * mc_form_factor(outline, layers.specular, s.view) * is_up;
#if defined MC_CLEARCOAT || defined MC_SURFACE
        reflected += layers.coat.albedo * mc_form_factor(outline, layers.coat, s.view) * is_up;
#endif
        reflected *= radiance;
        falloff *= min(radiance, 1.0) / (1.0 + falloff * dot(light.axis, light.axis));
    }
#endif
#ifdef MC_SHADOWS
    if (light.shadow_tile >= 0 && falloff > 0.0 && reflected != vec3(0.0)) {
        vec3 n = s.geometric_normal;
        reflected *= mc_soft_shadow(light, s.position, s.translucency * dot(n, l) < 0.0 ? -n : n);
    }
#endif
#if defined MC_SUBSURFACE || defined MC_SURFACE
    float depth = -1.0;
#ifdef MC_SHADOWS
    if (light.shadow_tile >= 0) depth = mc_depth_in_body(light, s, range);
#endif
    reflected += mc_through_volume(s, layers, l, depth) * falloff;
#endif
#ifdef MC_GOBO
    reflected *= mc_gobo(light, s.position, layers.footprint).rgb;
#endif
#ifdef MC_FOG
    reflected *= mc_light_transmittance(light, s.position, l, range);
#endif
    return reflected * light.color;
}

vec3 mc_direct(Surface s, mc_Layers layers) {
    vec3 sum = vec3(0.0);
#ifdef MC_CUTOUT
    if (s.alpha < mc_cutout) return sum;  // a hole, which is discarded later
#endif
    // The loops test last, or llvmpipe would work out one light more than there are.
#ifdef MC_REACH
    uvec2 near = mc_lights_near(s.position);
    if (near == uvec2(0)) return sum;
    do {
        sum += mc_lit_by(mc_light(mc_take_bit(near)), s, layers);
    } while (near != uvec2(0));
#else
    int index = 0;
    if (mc_light_count == 0) return sum;
    do {
        sum += mc_lit_by(mc_light(index), s, layers);
    } while (++index < mc_light_count);
#endif
    return sum;
}
