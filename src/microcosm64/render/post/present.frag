// Onto the output: filtered down if it was supersampled, with grain and dither on top. They come
// after the TAA, which would smooth them away.

#include <color.glsl>
#include <noise.glsl>

uniform sampler2D color_map;
uniform vec4 area;  // left, bottom, width and height, in the output's pixels
uniform float grain, dither;
uniform int seed;

out vec4 color;

float noise_at(ivec2 cell, int salt) {
    return float(hash_u32(uint(cell.x + cell.y * 32771 + salt)) >> 8) / 16777216.0;
}

void main() {
    vec2 pixel = gl_FragCoord.xy - area.xy, uv = pixel / area.zw;
    color = vec4(0.0, 0.0, 0.0, 1.0);
    if (uv != clamp(uv, 0.0, 1.0)) return;

    vec2 wider = max(1.0 / area.zw - 1.0 / vec2(textureSize(color_map, 0)), 0.0);
    // A loop that tests last, because llvmpipe pays for a branch even where no pixel takes it.
    int taps = wider == vec2(0.0) ? 1 : 4, tap = 0;
    vec3 shown = vec3(0.0);
    do {
        vec2 corner = vec2(tap + 3 & 1, tap + 3 >> 1 & 1) * 2.0 - 1.0;
        shown += textureLod(color_map, uv + 0.6 * wider * corner, 0.0).rgb;
    } while (++tap < taps);
    shown /= float(taps);

    // Cells are whole pixels, one for each 1080 lines: a fractional cell would draw a plaid.
    ivec2 cell = ivec2(pixel / max(1.0, floor(area.w / 1080.0 + 0.01)));
    // Less its neighbours, so that it has no blotches, and strongest in the midtones, as film is.
    float speck = noise_at(cell, seed)
        - 0.5 * (noise_at(cell + ivec2(1, 0), seed) + noise_at(cell + ivec2(0, 1), seed));
    float level = luminance(shown);
    speck *= grain * (0.35 + 2.6 * level * (1.0 - level));
    float triangular = noise_at(ivec2(pixel), ~seed) - noise_at(ivec2(pixel), seed ^ 0x55555555);
    // Neither may reach past black or white, so those stay pure and the mean stays true.
    vec3 room = max(min(shown, 1.0 - shown), 0.0);
    float noise = speck + triangular * dither / 255.0;
    color.rgb = shown + noise * min(room / (grain * 0.35 + dither / 255.0 + 1e-6), 1.0);
}
