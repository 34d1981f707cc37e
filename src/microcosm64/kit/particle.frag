// What a particle adds to its material. It goes before the material's files, and wraps the first
// and the last call of their `main`.

// Shadows that let light through have no depth, so a cloud would dim itself by all of its thickness.
#if defined MC_BLEND_ALPHA && !defined MC_CASTER
#undef MC_TINTED_SHADOWS
#endif

#include <material.glsl>
#include "material_surface.glsl"

in vec4 mc_sprite;  // see particle.vert
in vec2 mc_fade;

#if !defined MC_SCREEN_REFLECTIONS && !defined MC_TRANSMISSION
uniform sampler2D mc_picture;  // its alpha is the view depth of what is opaque
uniform bool mc_has_picture;
#endif

Surface mc_particle_surface(vec3 albedo) {
    Surface s = mc_material_surface(albedo);
    s.alpha *= mc_fade.x;
#if defined MC_SPRITES && !defined MC_COLOR_MAP
    // A disc with a soft edge, drawn out along its streak and fading towards the end of that.
    float behind = clamp(-mc_sprite.x, 0.0, mc_sprite.z);
    vec2 from_axis = mc_sprite.xy + vec2(behind, 0.0);
    float falloff = max(1.0 - dot(from_axis, from_axis), 0.0);
    s.alpha *= falloff * falloff * (1.0 - behind / (mc_sprite.z + 1.0));
#endif
#if defined MC_SOFT && !defined MC_CASTER
    if (mc_has_picture) {
        float gap = texelFetch(mc_picture, ivec2(gl_FragCoord.xy), 0).a - 1.0 / gl_FragCoord.w;
        s.alpha *= smoothstep(0.0, mc_fade.y + 1e-9, gap);
    }
#endif
    return s;
}

void mc_particle_finish(vec4 light, Surface s) {
    mc_finish(light, s);
#if defined MC_BLEND_ALPHA || defined MC_BLEND_ADD
    // Blending adds this to the half float of depth in `motion`, which goes below 0.
    // See particle_taa.frag.
    const float FAINTEST = 0.01;
    if (mc_sprite.w > 0.5 && luminance(color.rgb) + color.a > FAINTEST) motion.z = -MC_BRIGHTEST;
#endif
}

#define mc_material_surface mc_particle_surface
#define mc_finish mc_particle_finish
