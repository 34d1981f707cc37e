// Goes after a material's own fragment shader, and gives its `lit` and `finish` the world's light.

#ifdef mc_has_material
#include "material_surface.glsl"

vec4 mc_lit(vec3 albedo) {
    return mc_shade(mc_material_surface(albedo));
}

void mc_finish(vec4 light) {
    mc_finish(light, mc_material_surface(base_color * tint.rgb));
}
#endif
