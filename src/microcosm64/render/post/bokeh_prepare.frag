// The scene at quarter resolution, each texel a 4x4 box, with its circle of confusion in alpha.

#include "common.glsl"
#include "depth_of_field.glsl"

void main() {
    vec2 texel = vec2(dFdx(uv.x), dFdy(uv.y));
    vec4 sum = vec4(0.0);
    float circle = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec2 place = uv + (vec2(tap & 1, tap >> 1) - 0.5) * 0.5 * texel;
        // The blurred count for more, or a sharp edge would show in the blur as 4x4 steps.
        float own = confusion(depth_at(place)), weight = own * own + 1.0;
        sum += weight * vec4(light_at(color_map, place), 1.0);
        circle += weight * own;
    }
    color = vec4(sum.rgb, circle) / sum.a;
}
