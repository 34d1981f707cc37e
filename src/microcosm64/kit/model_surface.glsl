// What the material of an `mc.Model` adds to a `Surface`.

uniform sampler2D mc_occlusion_map;

#ifdef MC_PROCEDURAL
#define mc_vertex_extras vec3(mc_uv, 1.0)
#else
in vec3 mc_vertex_extras;  // the second uv, and the alpha of the vertex's colour
#endif

void mc_apply_model(inout Surface s) {
#ifdef MC_VERTEX_COLORS
    s.alpha *= mc_vertex_extras.z;
#endif
#if defined MC_OCCLUSION_MAP && defined MC_SECOND_UV
    s.ambient_occlusion = texture(mc_occlusion_map, mc_vertex_extras.xy).r;
#elif defined MC_OCCLUSION_MAP
    s.ambient_occlusion = texture(mc_occlusion_map, s.uv).r;
#endif
#ifdef MC_TRANSMISSION
    // Both are in the mesh's units, so that glass looks the same at any size.
    float scale = dot(mc_local_scale, vec3(1.0 / 3.0)) + 1e-20;
    s.thickness *= scale;
    s.absorption /= scale;
#endif
}
