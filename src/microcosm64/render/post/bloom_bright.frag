// The light past the threshold, at half resolution.

#include "common.glsl"

uniform sampler2D scene, bokeh_map;
uniform float threshold;

void main() {
    // Karis's average, so that a glint which comes and goes does not flash a halo.
    vec4 sum = vec4(0.0, 0.0, 0.0, 1e-9);
    for (int tap = 0; tap < 4; tap++) {
        vec2 place = uv + (vec2(tap & 1, tap >> 1) * 2.0 - 1.0) / scene_size;
        vec3 light = textureLod(scene, place, 0.0).rgb;
        if (is_finite(light)) sum += vec4(max(light, 0.0), 1.0) / (1.0 + abs(luminance(light)));
    }
    vec3 light = sum.rgb / sum.a;
    if (blur_radius_px > 0.0) {
        // The glow of the sharp point would sit as a dot in the middle of its disc.
        float blurred = smoothstep(1.0, 4.0, abs(confusion(depth_at(uv))));
        light = mix(light, textureLod(bokeh_map, uv, 0.0).rgb, blurred);
    }
    float brightness = max(luminance(light), 1e-4), excess = max(brightness - threshold, 0.0);
    color = vec4(light * excess / (excess + 0.5) * excess / brightness, 1.0);  // a soft knee
}
