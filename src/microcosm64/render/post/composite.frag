// The effects on linear light, and then the tone map, fused into one pass.
// An effect that is off is not even read: its target may hold anything, and NaN times 0 is NaN.

#include "common.glsl"

vec3 own_light;

vec3 scene_at(vec2 place) {
    return finite_or(textureLod(color_map, place, 0.0).rgb, own_light);
}

#include "aberration.glsl"
#include "motion_blur.glsl"
#include "depth_of_field.glsl"
#include "added_light.glsl"
#include "bloom.glsl"
#include "tone_map.glsl"

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 pixel = texelFetch(color_map, texel, 0);
    if (!is_light(pixel.rgb + pixel.a)) {
        vec3 beside = texelFetch(color_map, ivec2(abs(texel.x - 1), texel.y), 0).rgb;
        pixel = vec4(finite_or(beside, vec3(0.0)), 1.0);
    }
    vec3 light = own_light = clamp(pixel.rgb, 0.0, HALF_MAX);
    float depth = texelFetch(depth_map, texel, 0).r, blurred = 0.0;
    if (aberration > 0.0) light = with_aberration();
    if (motion_reach > 0.0) light = with_motion_blur(light, depth);
    if (blur_radius_px > 0.0) light = with_depth_of_field(light, depth, blurred);
    if (light_amount > 0.0) light += added_light();
    if (bloom > 0.0) light += glow();
    color = vec4(graded(light), 1.0);
}
