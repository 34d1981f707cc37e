// One direction of a 9-tap Gaussian, as 5 taps: a bilinear fetch between two texels, placed by
// their weights, reads both at once. With BRIGHT_PASS, only light past the threshold is blurred.

#include "../../gl/half_float.glsl"

uniform sampler2D source;
uniform vec2 texel_uv;  // one texel of the target, along the blur
uniform float threshold;

in vec2 uv;
out vec4 color;

// The binomial weights 924, 792, 495, 220 and 66, with the last four joined in pairs.
const float TOTAL = 4070.0;
const vec3 WEIGHTS = vec3(924.0, 792.0 + 495.0, 220.0 + 66.0) / TOTAL;
const float NEAR = 1.0 + 495.0 / (792.0 + 495.0);
const float FAR = 3.0 + 66.0 / (220.0 + 66.0);

// How far past the threshold the glow is at half its full slope.
const float KNEE = 0.5;

vec3 tap(float texels) {
#ifdef BRIGHT_PASS
    vec3 light = light_at(source, uv + texels * texel_uv);
    // The brightest channel, so that a pure blue light glows as a green one does.
    float brightness = max(max(light.r, light.g), max(light.b, 1e-4));
    float excess = max(brightness - threshold, 0.0);
    // This leaves the threshold with no slope, so the cut does not show as an edge.
    return light * (excess / (excess + KNEE) * excess / brightness);
#else
    return textureLod(source, uv + texels * texel_uv, 0.0).rgb;
#endif
}

void main() {
    vec3 sum = tap(0.0) * WEIGHTS.x
        + (tap(-NEAR) + tap(NEAR)) * WEIGHTS.y
        + (tap(-FAR) + tap(FAR)) * WEIGHTS.z;
    color = vec4(sum, 1.0);
}
