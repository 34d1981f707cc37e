// One direction of a blur that does not cross from one surface to another.

#include "common.glsl"

uniform sampler2D source;
uniform vec2 texel_uv;

void main() {
    // A hair down and left, which at half resolution is the texel that the occlusion was found for.
    vec2 corner = uv - 0.25 / scene_size;
    float depth = textureLod(depth_map, corner, 0.0).r, total = 0.0;
    color = vec4(0.0);
    for (int tap = -2; tap <= 2; tap++) {
        vec2 offset = float(tap) * texel_uv;
        float apart = abs(textureLod(depth_map, corner + offset, 0.0).r - depth);
        float weight = (4.0 - abs(float(tap))) * max(1.0 - 20.0 / nearness(depth) * apart, 1e-4);
        color += weight * textureLod(source, uv + offset, 0.0);
        total += weight;
    }
    color /= total;
}
