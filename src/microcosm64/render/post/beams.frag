// Adds beams of a lower resolution, from those of the four nearest texels that are at this depth.

#include "common.glsl"

uniform sampler2D beams;
uniform float gain;

void main() {
    vec2 size = vec2(textureSize(beams, 0)), at = uv * size - 0.5;
    float depth = textureLod(depth_map, uv, 0.0).r;
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 4; tap++) {
        vec2 texel = floor(at) + vec2(tap & 1, tap >> 1), tent = 1.1 - abs(texel - at);
        vec2 place = (texel + 0.5) / size;
        float apart = abs(textureLod(depth_map, place, 0.0).r - depth);
        sum += vec4(textureLod(beams, place, 0.0).rgb, 1.0) * tent.x * tent.y
            / (apart + 0.02 * nearness(depth));
    }
    color = textureLod(pixel_map, uv, 0.0);
    color.rgb += gain * sum.rgb / sum.a;
}
