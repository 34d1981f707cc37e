// Dims the scene's light by what occlusion.frag found. It is a pass of its own, so that the blurs
// and the bloom read light that is already dimmed.

#include "common.glsl"

uniform sampler2D occlusion_map;
uniform float occlusion;

// The four nearest texels at half resolution, of which those on this surface count.
vec2 visibility_at(float depth) {
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 4; tap++) {
        vec2 texel = floor(gl_FragCoord.xy / 2.0) + vec2(tap & 1, tap >> 1);
        vec2 pixel = 2.0 * texel + 0.5, tent = 2.0 - abs(pixel - gl_FragCoord.xy);
        float apart = abs(fetch(depth_map, pixel).r - depth);
        vec2 place = (texel + 0.5) / ceil(scene_size / 2.0);
        sum += (tent.x * tent.y + 0.04) / (apart + 0.002 * nearness(depth))
            * vec3(textureLod(occlusion_map, place, 0.0).rg, 1.0);
    }
    return sum.xy / sum.z;
}

void main() {
    float depth = depth_at(uv);
    vec2 visible = visibility_at(textureLod(depth_map, uv, 0.0).r);
    color = textureLod(pixel_map, uv, 0.0);
    float sky_share = color.a > 0.0 ? min(color.a, 1.0) : 0.0;  // and not NaN
    float kept = mix(visible.y, mix(1.0, visible.x, occlusion), sky_share);
    // Fog and emission stay. A texel at another depth was written by something behind.
    vec4 own = textureLod(motion_map, uv, 0.0);
    float dimmable = abs(own.z - depth) < 0.01 * depth ? clamp(own.a, 0.0, 1.0) : 1.0;
    color.rgb *= mix(1.0, kept, dimmable);
}
