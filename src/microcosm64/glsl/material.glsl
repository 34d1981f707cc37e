// For the fragment shader of an `mc.Material`. Its `main` ends by calling `finish` with the
// surface's light. Colours are linear RGB.

#include <daylight.glsl>

// The material's `color`, an albedo from 0 to 1, and the light that it emits.
uniform vec3 base_color, emission;
// The material's perceptual roughness and its metalness, both from 0 to 1.
uniform float roughness, metallic;

// In world space: the fragment's position, its position in the last frame, and its normal. The
// normal is not of unit length, so use `facing_normal`.
in vec3 position, position_before, normal;
// The instance's colour, by which to multiply the albedo. Alpha is its glow: the surface emits that
// many times its albedo.
in vec4 tint;

// The fogged light, with the sky's share of it in alpha. `finish` writes it.
layout(location = 0) out vec4 color;
// The surface's own motion, as `motion_of` gives it. `finish` writes it.
layout(location = 1) out vec4 motion;

// The unit normal in world space, reversed on a back face.
vec3 facing_normal() {
    return normalize(normal + 1e-20) * (gl_FrontFacing ? 1.0 : -1.0);
}

// A world adds its shading after the material's own shader, which so meets none of its names.
#define mc_has_material

// The light that the material sends to the eye with this `albedo`, with its emission and the
// instance's glow. Alpha is the share of it that ambient occlusion may dim.
vec4 lit(vec3 albedo) {
#ifdef MC_OWN_FRAGMENT
    return mc_lit(albedo);
#else
    vec4 light = daylit(position, facing_normal(), albedo, roughness, metallic);
    return light + vec4(emission + albedo * tint.a, 0.0);
#endif
}

// Fogs `light`, which is as `lit` gives it, and writes `color` and `motion`.
void finish(vec4 light) {
#ifdef MC_OWN_FRAGMENT
    mc_finish(light);
#else
    color = fogged(light, position);
    motion = motion_of(position, position_before);
    motion.a -= luminance(fogged(vec4(0.0), position).rgb) / (luminance(color.rgb) + 1e-9);
#endif
}
