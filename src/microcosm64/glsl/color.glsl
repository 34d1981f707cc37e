// Colour: luminance, tone mapping and the display's transform.

// Rec. 709 luminance of linear light.
float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

bool is_finite(vec3 color) {
    return !any(isnan(color)) && !any(isinf(color));
}

// Krzysztof Narkowicz's rational fit of the ACES filmic curve: any light to 0..1.
// NaN and negative light come out black, and infinite light white.
vec3 tonemap_aces(vec3 x) {
    // The curve passes 1 at about 7.2, so nothing is lost by stopping the squares overflowing.
    x = clamp(mix(x, vec3(0.0), isnan(x)), 0.0, 16.0);
    return min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0);
}

// Linear light to the values that a display of gamma 2.2 takes.
vec3 to_display(vec3 color) {
    return pow(max(color, 0.0), vec3(1.0 / 2.2));
}

vec3 to_linear(vec3 color) {
    return pow(max(color, 0.0), vec3(2.2));
}
