// Scatter as gather over a golden-angle spiral, after Dennis Gustafsson's single-pass bokeh: a tap
// counts if its own circle reaches this texel. Alpha is the share that is blurred foreground.

#include "common.glsl"

uniform sampler2D source;

const int MAX_TAPS = 256;

// The taps are texels apart, so a small bright point would print the spiral as a rosette of dots.
// Near one, the mean two levels down stands in. Used everywhere, it would bleed sharp colour.
vec3 softened(vec3 light, vec2 place, float circle, float level) {
    vec3 mean = textureLod(source, place, level).rgb;
    float is_large = smoothstep(9.0, 18.0, circle);
    if (is_large > 0.0 && luminance(mean) > 0.15) {
        // One bilinear fetch has square contours. Four, on the diagonals, have round ones.
        vec2 half_texel = 0.5 * exp2(level) / vec2(textureSize(source, 0));
        vec3 rounder = vec3(0.0);
        for (int tap = 0; tap < 4; tap++) {
            vec2 corner = vec2(tap & 1, tap >> 1) * 2.0 - 1.0;
            rounder += 0.25 * textureLod(source, place + corner * half_texel, level).rgb;
        }
        return mix(light, mix(mean, rounder, is_large),
            smoothstep(mix(0.3, 0.15, is_large), mix(1.0, 0.45, is_large), luminance(mean)));
    }
    return mix(light, mean, smoothstep(0.3, 1.0, luminance(mean)) * smoothstep(2.0, 6.0, circle));
}

void main() {
    vec4 centre = textureLod(source, uv, 0.0);
    float own = abs(centre.a);
    // About one tap to a texel, until the circle is so large that they must spread out.
    int taps = clamp(int(0.2 * blur_radius_px * blur_radius_px), 12, MAX_TAPS);
    float spacing = blur_radius_px * sqrt(3.14159 / float(taps));
    float level = clamp(log2(spacing / 4.0) + 1.0, 1.0, 3.0);
    vec4 sum = vec4(softened(centre.rgb, uv, own, level), float(centre.a < -2.0));
    vec2 heading = vec2(1.0, 0.0);
    for (int index = 1; index <= taps; index++) {
        heading *= mat2(-0.737369, 0.675490, -0.675490, -0.737369);
        float range = blur_radius_px * sqrt(float(index) / float(taps));
        vec2 place = uv + heading * range / scene_size;
        vec4 tap = textureLod(source, place, 0.0);
        // What is behind may not spread over something sharper, so edges in focus stay clean.
        float circle = tap.a > centre.a ? min(abs(tap.a), 2.0 * own) : abs(tap.a);
        float reaches = smoothstep(range - 0.5 * spacing, range + 0.5 * spacing, circle);
        vec4 offered = vec4(softened(tap.rgb, place, circle, level), float(tap.a < -2.0));
        sum += mix(sum / float(index), offered, reaches);
    }
    color = sum / float(taps + 1);
}
