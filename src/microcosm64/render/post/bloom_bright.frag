// The light past the threshold, at half resolution.

#include "common.glsl"
#include "bloom.glsl"

uniform float threshold;

void main() {
    // Karis's average, so that a glint which comes and goes does not flash a halo.
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 4; tap++) {
        vec3 light = vec3(0.0);
        for (int part = 0; part < 4; part++) {
            vec2 offset = 2.0 * vec2(tap & 1, tap >> 1) + vec2(part & 1, part >> 1) - 1.5;
            light += 0.25 * finite_or(fetch(pixel_map, uv * scene_size + offset).rgb, vec3(0.0));
        }
        sum += vec4(light, 1.0) / (1.0 + luminance(light));
    }
    vec3 light = sum.rgb / sum.a;
    float level = max(luminance(light), 1e-4), excess = max(level - threshold, 0.0);
    light *= excess / (excess + 0.5) * excess / level;  // a soft knee
    color = vec4(light / BLOOM_HEADROOM, 1.0);
}
