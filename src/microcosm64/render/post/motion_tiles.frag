// The longest smear that may reach each tile: first of its own pixels, then of the tiles around.

#include "common.glsl"
#include "motion_blur.glsl"

uniform bool reads_tiles;
uniform float tile_px, step_px, extent_px;

void main() {
    color = vec4(0.0);
    vec2 offset = vec2(-extent_px);
    do {
        vec2 place = uv + offset / scene_size;
        vec2 smear = reads_tiles ? textureLod(tile_map, place, 0.0).xy
            : smear_at(place, textureLod(depth_map, place, 0.0).r);
        if (length(smear) > max(length(color.xy), length(offset) - 1.5 * tile_px)) color.xy = smear;
        if ((offset.x += step_px) > extent_px) offset = vec2(-extent_px, offset.y + step_px);
    } while (offset.y <= extent_px);
}
