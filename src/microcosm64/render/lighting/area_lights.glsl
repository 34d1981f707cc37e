// Panels and tubes, by Heitz and others' linearly transformed cosines (2016). A few fitted
// constants stand in for their tables.

#include "brdf.glsl"
#include "lights.glsl"

// One edge's part in Lambert's formula for a polygon's form factor.
float mc_edge_integral(vec3 from, vec3 to) {
    vec3 normal = cross(from, to);
    float sine = length(normal) + 1e-20;
    return atan(sine, dot(from, to)) * normal.z / sine;
}

// The share of a cosine lobe about +z that a parallelogram covers. The columns of `shape` are its
// two half sides and its centre.
float mc_form_factor(mat3 shape) {
    vec3 from = shape * vec3(-1.0, -1.0, 1.0), sets = vec3(1.0), rises = vec3(1.0);
    float sum = 0.0;
    for (int edge = 0; edge < 4; edge++) {
        vec3 to = from + shape[edge % 2] * (edge < 2 ? 2.0 : -2.0);
        bool starts_above = from.z > 0.0, ends_above = to.z > 0.0;
        vec3 crossing = mix(from, to, starts_above == ends_above ? 0.0 : from.z / (from.z - to.z));
        if (starts_above && !ends_above) sets = crossing;
        if (ends_above && !starts_above) rises = crossing;
        sum += mc_edge_integral(starts_above ? from : crossing, ends_above ? to : crossing);
        from = to;
    }
    return abs(sum + mc_edge_integral(sets, rises)) / (2.0 * MC_PI);
}

// The same for a GGX lobe, which is nearly a cosine lobe that is squeezed round the mirror
// direction, and the more so across the plane of incidence as the view nears the horizon.
float mc_form_factor(mat3 shape, mc_Lobe lobe, vec3 v) {
    float alpha = lobe.roughness * lobe.roughness, grazing = 1.0 - lobe.n_v;
    float lean = alpha * (0.55 * grazing + alpha * (8.16 * alpha - 1.23));
    float along = 2.0 * alpha / (1.0 + alpha * (0.61 - 0.21 * grazing));
    float across = along * (lobe.n_v + grazing * alpha * (1.14 - 0.17 * alpha));
    mat3 axes = mc_axes(normalize(reflect(-v, lobe.n) + lean * lobe.n), lobe.n);
    return mc_form_factor(transpose(mat3(axes[0] / along, axes[1] / across, axes[2])) * shape);
}

// A light's outline as seen from `p`, and its radiance as a multiple of its colour. A tube shows
// the same strip from every side.
mat3 mc_outline(mc_Light light, vec3 p, out float radiance) {
    vec3 centre = light.position - p, up = light.up;
#ifdef MC_TUBE
    if (light.kind == MC_A_TUBE) up = mc_axes(normalize(light.axis), centre)[1] * light.radius;
#endif
    vec3 front = cross(light.axis, up);
    radiance = MC_PI / (4.0 * length(front)) * mc_window(light, dot(centre, centre));
    if (light.kind == MC_A_RECT && dot(front, centre) > 0.0) radiance = 0.0;
    return mat3(light.axis, up, centre);
}
