// How a surface scatters light: a diffuse base, a GGX lobe over it, and a clear coat over both.
// As everywhere in the engine, a light's colour is its irradiance over pi, so these terms are pi
// times the literature's.

#include <surface.glsl>
#include "common.glsl"

// A sharper lobe would lose its peak to rounding.
const float MC_LEAST_ALPHA = 0.002;

// Trowbridge and Reitz's distribution of normals, which Walter and others (2007) call GGX.
float mc_D_GGX(vec3 n, vec3 h, float alpha) {
    vec3 sine = cross(n, h);
    float root = alpha / (dot(sine, sine) * (1.0 - alpha * alpha) + alpha * alpha);
    return root * root;
}

// Heitz's height-correlated masking and shadowing (2014), over 4 n.l n.v.
float mc_V_Smith(float n_l, float n_v, float alpha) {
    vec2 roots = sqrt(mix(vec2(n_l * n_l, n_v * n_v), vec2(1.0), alpha * alpha));
    return 0.5 / (n_v * roots.x + n_l * roots.y);
}

// How far Fresnel's reflectance has risen towards 1, where `x` is 1 less the cosine of incidence. This
// is our fit for glass. Schlick's fifth power would reflect a fifth too little at 60 degrees.
float mc_dielectric_rise(float x) {
    return x * x * x * (1.0 - 2.4 * x * (1.0 - x));
}

// What reflects a quarter or more head-on, such as a metal, is nearer to Schlick's curve.
vec3 mc_fresnel(vec3 f0, float f90, float x) {
    vec3 rise = mix(vec3(mc_dielectric_rise(x)), vec3(x * x * x * x * x), min(16.0 * f0 * f0, 1.0));
    return mix(f0, vec3(f90), rise);
}

// A GGX reflection, as one pixel sees it.
struct mc_Lobe {
    vec3 n;
    float n_v, roughness;
    vec3 f0;
    float f90;
    vec3 gain;  // for the light that microfacets pass among themselves, and that the coat takes
    vec3 albedo;  // the share of an even light that it reflects
};

mc_Lobe mc_lobe(vec3 n, vec3 v, float roughness, vec3 f0) {
    // Where the normal turns fast across a pixel the lobe widens, or it would sparkle (Tokuyoshi
    // and Kaplanyan, 2019).
    float variance = min(0.15 * (dot(dFdx(n), dFdx(n)) + dot(dFdy(n), dFdy(n))), 0.05);
    float alpha = max(sqrt(roughness * roughness * roughness * roughness + variance * variance),
        MC_LEAST_ALPHA);
    float n_v = clamp(dot(n, v), 1e-3, 1.0), grazing = 1.0 - n_v + 1e-6, alpha2 = alpha * alpha;
    // Our fits of the lobe's integral with no Fresnel term, and with Schlick's fifth power alone.
    float whole = 1.0 / (1.0 + alpha2 * n_v
        * (0.957 + 0.871 * alpha + 0.567 / (n_v * n_v * n_v + alpha2 * (0.433 + 0.219 * alpha))));
    float edge = pow(grazing, 5.0 - 2.1 * alpha)
        / (1.0 + alpha * (21.0 * alpha + 5.18 * pow(grazing, 4.0)) / (n_v + 0.5));
    // Nothing real reflects under 2%, so less stands for a surface with no boundary.
    float f90 = min(50.0 * max(f0.r, max(f0.g, f0.b)), 1.0);
    vec3 gain = 1.0 + f0 * (1.0 / whole - 1.0);  // Turquin (2019)
    vec3 mean_fresnel = mc_fresnel(f0, f90, pow(min(edge / whole, 1.0) + 1e-20, 0.2));
    return mc_Lobe(n, n_v, sqrt(alpha), f0, f90, gain, gain * whole * mean_fresnel);
}

// The light that a lobe reflects towards `v` from `l`. A light whose radius subtends `spread`
// radians widens it.
vec3 mc_reflected(mc_Lobe lobe, vec3 v, vec3 l, float spread) {
    vec3 h = normalize(v + l + 1e-6);
    float n_l = max(dot(lobe.n, l), 0.0), alpha = lobe.roughness * lobe.roughness;
    alpha = min(length(vec2(alpha, 0.5 * spread)), 1.0);
    vec3 fresnel = mc_fresnel(lobe.f0, lobe.f90, clamp(1.0 - dot(v, h), 0.0, 1.0));
    return mc_D_GGX(lobe.n, h, alpha) * mc_V_Smith(n_l, lobe.n_v, alpha) * n_l * fresnel * lobe.gain;
}

// Where most of a lobe's light comes from: nearer to the normal, the rougher it is (Lagarde and
// de Rousiers, 2014).
vec3 mc_dominant_direction(mc_Lobe lobe, vec3 v) {
    float alpha = min(lobe.roughness * lobe.roughness, 1.0);
    return normalize(mix(lobe.n, reflect(-v, lobe.n), (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha)));
}

// Airy's reflectance of a film over a base, at one wavelength each of red, green and blue.
vec3 mc_film_reflectance(Surface s, vec3 f0) {
    const vec3 WAVELENGTHS_NM = vec3(630.0, 540.0, 460.0);
    float n_v = dot(s.normal, s.view), film = s.thin_film_ior;
    float cosine = sqrt(max(1.0 - (1.0 - n_v * n_v) / (film * film), 0.0));
    vec3 root = sqrt(clamp(f0, 0.0, 0.99)), base = (1.0 + root) / (1.0 - root);
    float top = (1.0 - film) / (1.0 + film);
    vec3 bottom = (film - base) / (film + base);
    vec3 beat = 2.0 * top * bottom * cos(4.0 * MC_PI * film * s.thin_film * cosine / WAVELENGTHS_NM);
    return (top * top + bottom * bottom + beat) / (1.0 + top * top * bottom * bottom + beat);
}

// The layers of a surface. Each has only the light that those above it let through.
struct mc_Layers {
    mc_Lobe coat, specular;
    vec3 diffuse, transmitted;
#ifdef MC_GOBO
    float footprint;  // a pixel's width, which a loop over lights could not find by derivatives
#endif
};

mc_Layers mc_layers(Surface s) {
    mc_Layers layers;
    float boundary = (s.ior - 1.0) / (s.ior + 1.0);
    vec3 plain = vec3(boundary * boundary), f0 = mix(plain, s.color, s.metallic), through = vec3(1.0);
#if defined MC_THIN_FILM || defined MC_SURFACE
    if (s.thin_film > 0.0) plain = f0 = mc_film_reflectance(s, f0);
#endif
    layers.specular = mc_lobe(s.normal, s.view, s.roughness, f0);
#if defined MC_CLEARCOAT || defined MC_SURFACE
    layers.coat = mc_lobe(s.geometric_normal, s.view, s.clearcoat_roughness, vec3(0.04));
    layers.coat.gain *= s.clearcoat;
    layers.coat.albedo *= s.clearcoat;
    through -= layers.coat.albedo;
    layers.specular.gain *= through;
    layers.specular.albedo *= through;
#endif
    // What a white metal would reflect, a coloured one reflects or absorbs.
    vec3 stopped = mc_lobe(s.normal, s.view, s.roughness, mix(plain, vec3(1.0), s.metallic)).albedo;
    through *= max(1.0 - stopped, 0.0) * s.color;
    layers.diffuse = through * (1.0 - s.transmission);
    layers.transmitted = through * s.transmission * exp(-s.absorption * s.thickness);
#ifdef MC_GOBO
    layers.footprint = 0.4 * length(fwidth(s.position));
#endif
    return layers;
}

// The share of the diffuse light that leaves where it fell. The rest goes through or under.
float mc_surface_share(Surface s) {
    return (1.0 - s.translucency) * (s.subsurface == vec3(0.0) ? 1.0 : 0.5);
}

// The light that gets in through a lobe's boundary at that cosine, over the mean for all directions.
// With the loss on the way out, it makes the diffuse base reciprocal (Kelemen and Szirmay-Kalos, 2001).
float mc_entering(mc_Lobe lobe, float n_l) {
    const float MEAN_RISE = 0.054;
    float gloss = lobe.f90 / (1.0 + 6.0 * lobe.roughness * lobe.roughness);
    return (1.0 - gloss * mc_dielectric_rise(1.0 - min(abs(n_l), 1.0))) / (1.0 - gloss * MEAN_RISE);
}

// What all the layers send to the eye of a light from `l`, whose radius subtends `spread` radians.
vec3 mc_from_point(Surface s, mc_Layers layers, vec3 l, float spread) {
    float n_l = dot(s.normal, l);
    vec3 light = layers.diffuse * max(n_l * mc_surface_share(s), -n_l * s.translucency)
        * mc_entering(layers.specular, n_l)
        + mc_reflected(layers.specular, s.view, l, spread);
#if defined MC_CLEARCOAT || defined MC_SURFACE
    light += mc_reflected(layers.coat, s.view, l, spread);
#endif
    return light;
}

// The light from `l` that comes out again after `depth` under the surface. With no shadow map to
// measure it, `depth` is negative, and is guessed from how far the surface is turned away.
vec3 mc_through_volume(Surface s, mc_Layers layers, vec3 l, float depth) {
    float n_l = dot(s.normal, l), farthest = max(s.subsurface.r, max(s.subsurface.g, s.subsurface.b));
    if (depth < 0.0) depth = 3.0 * farthest * max(0.2 - n_l, 0.0);
    return layers.diffuse * (1.0 - s.translucency - mc_surface_share(s)) * (0.6 + 0.3 * n_l)
        * exp(-depth / (s.subsurface + 1e-9));
}
