// Luminance, tone maps and gamma. A tone map takes linear RGB of any brightness and gives linear
// RGB from 0 to 1, which `to_display` then encodes.

// The Rec. 709 luminance of linear RGB. White (1, 1, 1) gives 1.
float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// Whether no component is NaN or infinite.
bool is_finite(vec3 color) {
    return !any(isnan(color)) && !any(isinf(color));
}

// Tone maps linear RGB with Krzysztof Narkowicz's rational fit of the ACES filmic curve. NaN and
// negative light come out black, and infinite light white.
vec3 tonemap_aces(vec3 x) {
    // The curve passes 1 at about 7.2, so nothing is lost by stopping the squares overflowing.
    x = clamp(mix(x, vec3(0.0), isnan(x)), 0.0, 16.0);
    return min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0);
}

// Encodes linear RGB for a display of gamma 2.2. Negative values become 0.
vec3 to_display(vec3 color) {
    return pow(max(color, 0.0), vec3(1.0 / 2.2));
}

// Decodes a display colour of gamma 2.2 to linear RGB. It is the inverse of `to_display`.
vec3 to_linear(vec3 color) {
    return pow(max(color, 0.0), vec3(2.2));
}

// The inset matrix of Troy Sobotka's AgX, from linear RGB to linear RGB. It pulls colours towards
// grey, so that bright ones whiten without changing hue.
const mat3 AGX_INSET = mat3(0.8425, 0.0423, 0.0424, 0.0784, 0.8785, 0.0784, 0.0792, 0.0792, 0.8791);

// Tone maps linear RGB with the ACES curve inside half of `AGX_INSET`. The curve alone turns skies
// cyan and fire yellow.
vec3 tonemap_filmic(vec3 light) {
    const mat3 INSET = 0.5 * (AGX_INSET + mat3(1.0));
    return clamp(inverse(INSET) * tonemap_aces(INSET * light), 0.0, 1.0);
}

// Tone maps linear RGB with AgX, using Benjamin Wrensch's polynomial for its curve over 16.5 stops.
vec3 tonemap_agx(vec3 light) {
    vec3 x = clamp((log2(max(AGX_INSET * light, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
    x = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return min(to_linear(inverse(AGX_INSET) * x), 1.0);
}

// Tone maps linear RGB with Khronos PBR Neutral. Up to 0.76, colours come through unchanged, less a
// dielectric's 4% reflection.
vec3 tonemap_neutral(vec3 light) {
    float least = min(light.r, min(light.g, light.b));
    light -= least < 0.08 ? least - 6.25 * least * least : 0.04;
    float peak = max(light.r, max(light.g, light.b));
    if (peak < 0.76) return light;
    float squeezed = 1.0 - 0.24 * 0.24 / (peak - 0.52);
    return mix(vec3(squeezed), light * squeezed / peak, 1.0 / (0.15 * (peak - squeezed) + 1.0));
}
