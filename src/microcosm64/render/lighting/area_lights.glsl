// Panels and tubes, by Heitz and others' linearly transformed cosines (2016). A few fitted
// constants stand in for their tables.

#include "brdf.glsl"
#include "lights.glsl"

// One edge's part in Lambert's formula for a polygon's vector form factor.
vec3 mc_edge_integral(vec3 from, vec3 to) {
    vec3 normal = cross(from, to);
    float sine = length(normal) + 1e-20;
    return atan(sine, dot(from, to)) / sine * normal;
}

// The mean direction of what there is of a parallelogram above z = 0. Its z is the share of a cosine
// lobe about +z that is covered. The columns of `shape` are two half sides and the centre.
vec3 mc_vector_form_factor(mat3 shape) {
    vec3 from = shape * vec3(-1.0, -1.0, 1.0), sets = vec3(1.0), rises = vec3(1.0);
    vec3 sum = vec3(0.0);
    for (int edge = 0; edge < 4; edge++) {
        vec3 to = from + shape[edge % 2] * (edge < 2 ? 2.0 : -2.0);
        bool starts_above = from.z > 0.0, ends_above = to.z > 0.0;
        vec3 crossing = mix(from, to, starts_above == ends_above ? 0.0 : from.z / (from.z - to.z));
        if (starts_above && !ends_above) sets = crossing;
        if (ends_above && !starts_above) rises = crossing;
        sum += mc_edge_integral(starts_above ? from : crossing, ends_above ? to : crossing);
        from = to;
    }
    sum += mc_edge_integral(sets, rises);
    return sum * sign(sum.z) / (2.0 * MC_PI);
}

float mc_form_factor(mat3 shape) {
    return mc_vector_form_factor(shape).z;
}

// The share of a GGX lobe's albedo. The lobe is nearly a cosine lobe that is squeezed round the mirror
// direction, and the more so across the plane of incidence as the view nears the horizon.
vec3 mc_form_factor(mat3 shape, mc_Lobe lobe, vec3 v) {
    float alpha = lobe.roughness * lobe.roughness, grazing = 1.0 - lobe.n_v;
    float lean = alpha * (0.55 * grazing + alpha * (8.16 * alpha - 1.23));
    float along = 2.0 * alpha / (1.0 + alpha * (0.61 - 0.21 * grazing));
    float across = along * (lobe.n_v + grazing * alpha * (1.14 - 0.17 * alpha));
    mat3 axes = mc_axes(normalize(reflect(-v, lobe.n) + lean * lobe.n), lobe.n);
    vec3 mean = mc_vector_form_factor(transpose(mat3(axes[0] / along, axes[1] / across, axes[2])) * shape);

    // The fit has no Fresnel term, and is poor in the lobe's tail. So it is scaled by the true lobe
    // over the fitted one in the light's mean direction, which is exact for a small light. One that
    // covers the whole lobe needs no such correction.
    vec3 direction = normalize(mean + vec3(0.0, 0.0, 1e-12)), l = axes * (direction * vec3(along, across, 1.0));
    float fitted = direction.z * pow(length(l), 3.0) / (along * across), uncovered = 1.0 - mean.z;
    vec3 correction = mc_reflected(lobe, v, normalize(l), 0.0) / (fitted * lobe.albedo + 1e-9);
    return mean.z * mix(vec3(1.0), correction, uncovered * uncovered);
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
