// What the post passes share. The block `Lens` is declared by the renderer.

#define MC_HAS_LENS
#include <post.glsl>
#include "../../gl/half_float.glsl"

// The picture so far, unfiltered. llvmpipe samples that twice as fast as it runs a `texelFetch`.
uniform sampler2D pixel_map;

// One of the scene's maps at `pixel`, which counts as `gl_FragCoord` does.
vec4 fetch(sampler2D map, vec2 pixel) {
    return textureLod(map, pixel / scene_size, 0.0);
}

// A value of the depth buffer, as a multiple of one over the distance. That needs no division.
float nearness(float depth) {
    return 1.0 - depth + near / (far - near);
}

// By the strongest channel, so that a blue light counts.
float brightness(vec3 shown) {
    return max(shown.r, max(shown.g, shown.b));
}

// Jimenez's interleaved gradient noise, which moves on with each frame for the TAA to average.
float pixel_noise(float salt) {
    vec2 pixel = gl_FragCoord.xy + 5.588238 * (noise_step + salt);
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}
