// The one function that lights a `Surface`. Each `MC_` name is defined only if the world or the
// material uses that feature.

#include "brdf.glsl"
#include "air.glsl"
#include "reflections.glsl"
#ifdef MC_LIGHTS
#include "direct.glsl"
#endif

// The light that leaves a surface for the eye, before fog. Alpha is the share of it that ambient
// occlusion may dim.
vec4 mc_shade(Surface s) {
#ifdef MC_UNLIT
    return vec4(s.color + s.emission, 0.0);
#else
    mc_Layers layers = mc_layers(s);
    vec3 p = s.position, direct = s.emission;
#ifdef MC_LIGHTS
    direct += mc_direct(s, layers);
#endif
#ifndef MC_WORLD
    // A Daylight's own sun.
    vec3 lit_side = s.geometric_normal * (s.translucency * dot(s.normal, sun_direction) < 0.0 ? -1.0 : 1.0);
    direct += sun_color * mc_from_point(s, layers, sun_direction, 0.01) * sun_visibility(p, lit_side);
#if defined MC_SUBSURFACE || defined MC_SURFACE
    direct += sun_color * mc_through_volume(s, layers, sun_direction, -1.0)
        * mix(sun_visibility(p, lit_side), 1.0, smoothstep(0.0, 0.2, 0.2 - dot(s.normal, sun_direction)));
#endif
#endif

    float open_sky, unused;
    vec3 irradiance = mc_irradiance(p, s.normal, open_sky), diffuse = irradiance;
#if defined MC_TRANSLUCENCY || defined MC_SURFACE
    if (s.translucency > 0.0) diffuse = mix(diffuse, mc_irradiance(p, -s.normal, unused), s.translucency);
#endif
    vec3 ambient = layers.diffuse * diffuse;

    // A mirror or screen-space rays serve the top layer, which is the one that shows them best.
    mc_Lobe top = layers.specular;
#if defined MC_CLEARCOAT || defined MC_SURFACE
    if (s.clearcoat > 0.0) {
        ambient += top.albedo
            * mc_radiance(p, mc_dominant_direction(top, s.view), top.roughness, irradiance, open_sky);
        top = layers.coat;
    }
#endif
    vec4 sharp = vec4(0.0);
#ifdef MC_MIRROR
    sharp = mc_mirrored(s, top);
#endif
#ifdef MC_SCREEN_REFLECTIONS
    sharp = mc_screen_traced(s, top);
#endif
    direct += top.albedo * sharp.rgb;
    ambient += top.albedo * (1.0 - sharp.a)
        * mc_radiance(p, mc_dominant_direction(top, s.view), top.roughness, irradiance, open_sky);
    ambient *= s.ambient_occlusion;
#ifdef MC_FOG
    ambient *= mc_ambient_transmittance(p.y);
#endif

#ifdef MC_TRANSMISSION
    vec3 exit, through, ray = mc_ray_through(s, exit);
    vec4 seen = mc_refracted(s, exit, ray);
    // The picture has been through the fog in front of the glass already.
    seen.rgb = max(seen.rgb - mc_inscattered(p, through), 0.0);
    vec3 behind = mix(mc_radiance(p, ray, s.roughness, irradiance, open_sky),
        seen.rgb / max(through, 1e-3), seen.a);
    direct += layers.transmitted * behind;
#endif
    vec3 light = min(direct + ambient, MC_BRIGHTEST);
    return vec4(light, min(luminance(ambient) / (luminance(light) + 1e-9), 1.0));
#endif
}
