// The last effects on linear light, and then the tone map, fused into one pass.
// An effect that is off is not even read: its target may hold anything, and NaN times 0 is NaN.

#include "common.glsl"

vec3 own_light;

vec3 scene_at(vec2 place) {
    return finite_or(textureLod(color_map, place, 0.0).rgb, own_light);
}

#include "aberration.glsl"
#include "motion_blur.glsl"
#include "added_light.glsl"
#include "bloom.glsl"
#include "tone_map.glsl"

void main() {
    vec3 beside = fetch(pixel_map, abs(gl_FragCoord.xy - vec2(1.5, 0.5)) + 0.5).rgb;
    vec3 light = own_light = finite_or(fetch(pixel_map, gl_FragCoord.xy).rgb,
        finite_or(beside, vec3(0.0)));
    float depth = fetch(depth_map, gl_FragCoord.xy).r;
    if (aberration > 0.0) light = with_aberration();
    if (longest_smear_px > 0.0) light = with_motion_blur(light, depth);
    if (light_amount > 0.0) light += added_light();
    if (bloom > 0.0) light += glow();
#ifndef MC_UNGRADED  // a film may average the light first
    light = graded(light);
#endif
    color = vec4(light, 1.0);
}
