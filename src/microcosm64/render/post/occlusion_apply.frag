// Dims the scene's light by what occlusion.frag found. It is a pass of its own, so that the blurs
// and the bloom read light that is already dimmed.

#include "common.glsl"

uniform sampler2D occlusion_map;
uniform float occlusion;

// The four nearest texels at half resolution, of which those on this surface count.
vec2 visibility_at(float depth) {
    vec2 place = (gl_FragCoord.xy - 0.5) / 2.0;
    ivec2 last = textureSize(occlusion_map, 0) - 1;
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 4; tap++) {
        ivec2 corner = ivec2(tap & 1, tap >> 1), texel = min(ivec2(place) + corner, last);
        vec2 nearness = 1.0 - abs(vec2(corner) - fract(place));
        float apart = abs(view_depth(texelFetch(depth_map, texel * 2, 0).r) - depth) / depth;
        float weight = (nearness.x * nearness.y + 0.01) / (apart + 0.002);
        sum += weight * vec3(texelFetch(occlusion_map, texel, 0).rg, 1.0);
    }
    return sum.xy / sum.z;
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float depth = view_depth(texelFetch(depth_map, texel, 0).r);
    vec2 visible = visibility_at(depth);
    color = texelFetch(color_map, texel, 0);
    float kept = mix(visible.y, mix(1.0, visible.x, occlusion), clamp(color.a, 0.0, 1.0));
    // Fog and emission stay. A texel at another depth was written by something behind.
    vec4 own = texelFetch(motion_map, texel, 0);
    float dimmable = abs(own.z - depth) < 0.01 * depth ? clamp(own.a, 0.0, 1.0) : 1.0;
    color.rgb *= mix(1.0, kept, dimmable);
}
