// The light past the threshold, at half resolution.

#include "common.glsl"
#include "bloom.glsl"
#include "depth_of_field.glsl"

uniform float threshold;

void main() {
    // Karis's average, so that a glint which comes and goes does not flash a halo.
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 4; tap++) {
        vec2 place = uv + (vec2(tap & 1, tap >> 1) * 2.0 - 1.0) / scene_size;
        vec3 light = light_at(color_map, place);
        sum += vec4(light, 1.0) / (1.0 + luminance(light));
    }
    vec3 light = sum.rgb / sum.a;
    if (blur_radius_px > 0.0) {
        // The glow of the sharp point would sit as a dot in the middle of its disc.
        float blurred = smoothstep(1.0, 4.0, abs(confusion(depth_at(uv))));
        light = mix(light, textureLod(bokeh_map, uv, 0.0).rgb, blurred);
    }
    float brightness = max(luminance(light), 1e-4), excess = max(brightness - threshold, 0.0);
    light *= excess / (excess + 0.5) * excess / brightness;  // a soft knee
    color = vec4(light / BLOOM_HEADROOM, 1.0);
}
