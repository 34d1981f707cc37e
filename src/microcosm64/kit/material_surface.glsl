// From a material's uniforms to a `Surface`, and from its light to the fragment's outputs. It goes
// after <material.glsl>, whose declarations it uses.

uniform float mc_cutout;
#include "../render/lighting/shade.glsl"

in vec2 mc_uv;
in vec3 mc_local_position, mc_local_normal, mc_local_scale;
flat in int mc_copy;

uniform float mc_ior_offset, mc_transparency;  // so that zero stands for the default
// Each is defined in capitals too, if the material uses it. Otherwise it is left out of the shader.
uniform vec2 mc_clearcoat, mc_thin_film, mc_transmission;
uniform vec3 mc_absorption, mc_subsurface;
uniform float mc_translucency;

#ifdef MC_DISTANCE
#include "distance_march.glsl"
#endif
#ifdef MC_MAPS
#include "material_maps.glsl"
#endif
#ifdef MC_MODEL
#include "model_surface.glsl"
#endif

Surface mc_material_surface(vec3 albedo) {
    vec3 n = facing_normal(), view = normalize(eye_position - position + 1e-9), none = vec3(0.0);
#ifdef MC_CASTER
    // A light's view has no eye but what its matrix says, and a sun's is at infinity.
    vec4 eye = inverse(view_projection) * vec4(0.0, 0.0, -1.0, 0.0);
    view = normalize(eye.xyz - position * eye.w);
#endif
    Surface s = Surface(position, n, n, view, mc_local_position, mc_uv, mc_copy, 0.0, 1.0,
        albedo, emission, none, none, 1.0 - mc_transparency, roughness, metallic, 1.5 + mc_ior_offset,
        0.0, 0.05, 0.0, 0.0, 0.0, 0.0, 2.0);
#ifdef MC_DISTANCE
    mc_march(s);
#endif
#ifdef MC_CLEARCOAT
    s.clearcoat = mc_clearcoat.x;
    s.clearcoat_roughness = mc_clearcoat.y;
#endif
#ifdef MC_THIN_FILM
    s.thin_film = mc_thin_film.x;
    s.thin_film_ior = mc_thin_film.y;
#endif
#ifdef MC_TRANSMISSION
    s.transmission = mc_transmission.x;
    s.thickness = mc_transmission.y;
    s.absorption = mc_absorption;
#endif
#ifdef MC_TRANSLUCENCY
    s.translucency = mc_translucency;
#endif
#ifdef MC_SUBSURFACE
    s.subsurface = mc_subsurface;
#endif
#ifdef MC_MAPS
    mc_apply_maps(s);
#endif
#ifdef MC_MODEL
    mc_apply_model(s);
#endif
    s.emission += s.color * tint.a;
    return s;
}

void mc_finish(vec4 light, Surface s) {
    vec3 through, fog_light = mc_inscattered(s.position, through);
    light.rgb *= through;
    color = vec4(light.rgb + fog_light, light.a);
    motion = motion_of(s.position, s.position + position_before - position);
#ifdef MC_DISTANCE
    motion = motion_of(s.position, position_before + mc_to_before * (s.position - position));
#endif
    motion.a = luminance(light.rgb) / (luminance(color.rgb) + 1e-9);
    if (mc_is_offscreen) {
        // A mirror needs the distance. The irradiance grid needs the albedo and the normal too.
        color.a = distance(s.position, eye_position) * (gl_FrontFacing ? 1.0 : -1.0);
        vec2 facing = round(mc_octahedral(s.geometric_normal) * 30.0);
        motion = vec4(s.color, facing.x + 32.0 * facing.y);
#ifdef MC_UNLIT
        motion.rgb = vec3(0.0);
#endif
    }
    // What is behind has the fog in front of this surface already, for the share that shows.
#if defined MC_BLEND_ALPHA
    color = vec4(color.rgb, 1.0) * s.alpha;
    motion = vec4(0.0);
#elif defined MC_BLEND_ADD
    color = vec4(light.rgb * s.alpha, 0.0);
    motion = vec4(0.0);
#endif
}
