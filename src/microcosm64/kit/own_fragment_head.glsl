// Goes before a material's own fragment shader. own_fragment.glsl, which goes after it, defines these.

#define MC_OWN_FRAGMENT
vec4 mc_lit(vec3 albedo);
void mc_finish(vec4 light);
