// Anti-aliasing for a frame that has no history, after Reshetov's MLAA and Lottes's FXAA: a stair
// step's two ends are searched for, and the pixel is blended by where the true edge would cross it.

#include "common.glsl"

const float LEAST_CONTRAST = 0.04, LONGEST_STEP_PX = 48.0;

float level_at(vec2 offset_px) {
    return luminance(fetch(color_map, floor(uv * scene_size) + 0.5 + offset_px).rgb);
}

// How much the picture bends along `axis`, over three rows.
float bend(vec2 axis) {
    float sum = 0.0;
    for (float row = -1.0; row < 2.0; row++) {
        vec2 middle = row * axis.yx;
        sum += (2.0 - abs(row))
            * abs(level_at(middle - axis) + level_at(middle + axis) - 2.0 * level_at(middle));
    }
    return sum;
}

void main() {
    vec2 across = vec2(1.0, 0.0);
    if (bend(across.yx) > bend(across)) across = across.yx;
    float own = level_at(vec2(0.0));
    if (abs(level_at(-across) - own) > abs(level_at(across) - own)) across = -across;
    float contrast = level_at(across) - own;
    // Each way along the edge: how far the step goes, and whether the far side then covers ours.
    vec2 lengths, comes_over;
    for (int side = 0; side < 2; side++) {
        float away = 0.0, change;
        do {
            vec2 on_edge = 0.5 * across + float(2 * side - 1) * ++away * across.yx;
            change = abs(contrast) < LEAST_CONTRAST ? -1.0
                : (level_at(on_edge) - own) / contrast - 0.5;
        } while (abs(change) < 0.25 && away < LONGEST_STEP_PX);
        lengths[side] = away - 0.5;
        comes_over[side] = step(0.25, change);
    }
    float blend = dot(comes_over, max(0.5 - lengths / (lengths.x + lengths.y), 0.0));
    color = textureLod(color_map, uv + blend * across / scene_size, 0.0);
    // For taa.frag: nothing that the jitter may bring here next is a new light.
    color.a = 0.0;
    for (int tap = 0; tap < 9; tap++) {
        vec2 pixel = uv * scene_size + vec2(tap % 3 - 1, tap / 3 - 1);
        color.a = max(color.a, brightness(fetch(pixel_map, pixel).rgb));
    }
}
