// The fragment shader of every material that has none of its own. It goes after the material's
// `surface` file, if there is one.

#include <material.glsl>
#ifdef MC_SHADE
#include "material_surface.glsl"
#endif

#ifdef MC_SURFACE
// Calls the material's own function, and then tilts the normal by the slope of its `bump`.
void mc_own_surface(inout Surface s) {
    surface(s);
    s.normal = normalize(s.normal);
#ifdef MC_MARCHED
    s.geometric_normal = s.normal;
    vec4 clip = view_projection * vec4(s.position, 1.0);
    gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;
#endif
    vec3 across = cross(dFdy(s.position), s.normal), up = cross(s.normal, dFdx(s.position));
    vec3 slope = (dFdx(s.bump) * across + dFdy(s.bump) * up) / (dot(dFdx(s.position), across) + 1e-30);
    s.normal = normalize(s.normal - slope / max(0.5 * length(slope), 1.0));
    s.roughness = clamp(s.roughness, 0.0, 1.0);
}
#endif

#ifdef MC_CASTER
// The light that gets past a surface, for a shadow map.
vec3 mc_passed(Surface s) {
    const float LESS_REFLECTION = 0.92;
    vec3 passed = s.color * exp(-s.absorption * s.thickness) * s.transmission * (1.0 - s.metallic);
#ifdef MC_BLEND_ALPHA
    return mix(vec3(1.0), passed * LESS_REFLECTION, s.alpha);
#else
    return passed * LESS_REFLECTION;
#endif
}
#endif

void main() {
#ifdef MC_SHADE
    Surface s = mc_material_surface(base_color * tint.rgb);
#ifdef MC_SURFACE
    mc_own_surface(s);
#endif
#if !defined MC_CASTER
    mc_finish(mc_shade(s), s);
#elif defined MC_TINTED_SHADOWS
    color = vec4(mc_passed(s), 1.0);
#else
    // A map with no colour gets a share of the texels, which its filter makes a lighter shadow.
    if (luminance(mc_passed(s)) > fract(dot(floor(gl_FragCoord.xy), vec2(1.0, 3.0)) / 9.0) + 0.06) discard;
#endif
    // Last, since derivatives are undefined after it.
#ifdef MC_CUTOUT
    if (s.alpha < mc_cutout) discard;
#endif
#ifdef MC_MARCHED
    if (s.alpha <= 0.0) discard;
#endif
#ifdef MC_DISTANCE
    if (!mc_is_hit) discard;
#endif
#else
    finish(lit(base_color * tint.rgb));
#endif
}
