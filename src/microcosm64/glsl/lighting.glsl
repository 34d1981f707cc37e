// Microfacet lighting, in the symbols of Karis's "Real Shading in Unreal Engine 4" (2013). `n` is
// the normal, `v` points to the eye and `l` to the light: unit vectors, all in the same space. `f0`
// is the reflectance when seen head-on, in linear RGB, and is about 0.04 for a non-metal.
// `roughness` is perceptual, from 0 to 1: GGX's alpha is its square.

// Schlick's approximation of the Fresnel reflectance, from `f0` up to 1. `cosine` is that of the
// angle between the view and the normal or half vector.
vec3 fresnel(vec3 f0, float cosine) {
    return f0 + (1.0 - f0) * pow(clamp(1.0 - cosine, 0.0, 1.0), 5.0);
}

// The diffuse and GGX specular light that leaves towards `v`, in linear RGB. It is for a light from
// `l` in which a white matte surface that faces it shows 1, so multiply it by the light's colour.
// `diffuse` is the diffuse albedo.
vec3 ggx_light(vec3 n, vec3 v, vec3 l, vec3 diffuse, vec3 f0, float roughness) {
    vec3 h = normalize(v + l + 1e-6);
    float n_l = max(dot(n, l), 0.0), n_v = max(dot(n, v), 1e-3), n_h = max(dot(n, h), 0.0);
    float alpha = max(roughness * roughness, 0.004);  // the sun is not quite a point
    float peak = alpha / max(1.0 + n_h * n_h * (alpha * alpha - 1.0), 1e-5);
    // Hammon's fit of Smith's height-correlated visibility.
    float visibility = 0.5 / mix(2.0 * n_l * n_v, n_l + n_v, alpha);
    return (diffuse + peak * peak * visibility * fresnel(f0, dot(v, h))) * n_l;
}

// The share of the environment's light that a surface reflects specularly, per channel: the
// environment BRDF, by Karis's fit for mobile GPUs. `n_v` is `dot(n, v)`, from 0 to 1.
vec3 mirrored_share(vec3 f0, float roughness, float n_v) {
    vec4 r = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    vec2 ab = vec2(-1.04, 1.04) * (min(r.x * r.x, exp2(-9.28 * n_v)) * r.x + r.y) + r.zw;
    return max(f0 * ab.x + ab.y, 0.0);
}
