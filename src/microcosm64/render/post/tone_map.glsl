// Exposure, the tone map and the grade: the last part of composite.frag.

#ifdef MC_FILMIC
const int tone_map = 0;
#else
uniform int tone_map;
#endif
uniform float exposure, saturation, split_tone, vignette, fade, white;

vec3 graded(vec3 light) {
    vec3 shown = min(light *= exposure, 1.0);
    if (tone_map == 0) shown = tonemap_filmic(light);
    if (tone_map == 1) shown = tonemap_agx(light);
    if (tone_map == 2) shown = tonemap_neutral(light);
    float level = luminance(shown);
    shown = max(mix(vec3(level), shown, saturation), 0.0);
    // It is nothing at black and at white, which stay pure.
    shown *= 1.0 + split_tone * vec3(0.07, 0.01, -0.09) * (2.0 * sqrt(level) - 1.0) * (1.0 - level);
    shown *= 1.0 - vignette * smoothstep(0.05, 0.5, dot(uv - 0.5, uv - 0.5));
    return mix(to_display(min(shown, 1.0)) * fade, vec3(1.0), white);
}
