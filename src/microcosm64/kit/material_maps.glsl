// A material's maps, by the mesh's uv or from three sides.

uniform sampler2D mc_color_map, mc_normal_map, mc_roughness_map, mc_metallic_map, mc_emission_map;
uniform float mc_maps;  // their scale
uniform int mc_roughness_channel, mc_metallic_channel;

// Adds the share `weight` of what the maps say at `uv` to `sum`.
void mc_add_maps(inout Surface sum, Surface s, vec2 uv, float weight) {
#ifdef MC_COLOR_MAP
    vec4 paint = texture(mc_color_map, uv) - 1.0;
    sum.color += s.color * paint.rgb * weight;
    sum.alpha += s.alpha * paint.a * weight;
#endif
#ifdef MC_ROUGHNESS_MAP
    sum.roughness += s.roughness * (texture(mc_roughness_map, uv)[mc_roughness_channel] - 1.0) * weight;
#endif
#ifdef MC_METALLIC_MAP
    sum.metallic += s.metallic * (texture(mc_metallic_map, uv)[mc_metallic_channel] - 1.0) * weight;
#endif
#ifdef MC_EMISSION_MAP
    sum.emission += s.emission * (texture(mc_emission_map, uv).rgb - 1.0) * weight;
#endif
#ifdef MC_NORMAL_MAP
    // The ways in which u and v grow come from derivatives, so a mesh needs no tangents. Slopes
    // add up where normals would not (Mikkelsen, 2020).
    vec3 across = cross(dFdy(s.position), s.normal), up = cross(s.normal, dFdx(s.position));
    float side = sign(dot(across, dFdx(s.position))) * (gl_FrontFacing ? 1.0 : -1.0);
    vec3 u = across * dFdx(uv.x) + up * dFdy(uv.x), v = across * dFdx(uv.y) + up * dFdy(uv.y);
    vec3 bent = texture(mc_normal_map, uv).xyz * 2.0 - 1.0;
    sum.normal += (u / (length(u) + 1e-30) * bent.x + v / (length(v) + 1e-30) * bent.y)
        / max(bent.z, 0.05) * side * weight;
#endif
}

void mc_apply_maps(inout Surface s) {
    Surface plain = s;
#ifdef MC_TRIPLANAR
    // In the mesh's own axes but the world's units, so that maps move with a prop and never stretch.
    vec3 p = mc_local_position * mc_local_scale * mc_maps;
    vec3 weights = mc_local_normal / mc_local_scale;
#ifdef MC_DISTANCE
    p = s.local_position * mc_local_scale * mc_maps;
    weights = mc_hit_normal / mc_local_scale;
#endif
    weights = pow(abs(weights) / (length(weights) + 1e-20) + 1e-6, vec3(6.0));
    weights /= weights.x + weights.y + weights.z;
    mc_add_maps(s, plain, p.zy, weights.x);
    mc_add_maps(s, plain, p.xz, weights.y);
    mc_add_maps(s, plain, p.xy, weights.z);
#else
    mc_add_maps(s, plain, s.uv * mc_maps, 1.0);
#endif
    s.normal = normalize(s.normal);
}
