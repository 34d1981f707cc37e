// What the passes of the depth of field share. They count in texels of `bokeh_texel_px` pixels.

#include "common.glsl"

// How much a sharp pixel counts for in the far layer.
const float SHARP_SHARE = 2e-4;

// The radius of a point's circle of confusion, in texels. It is negative in front of the focus.
float confusion(float depth) {
    return max((1.0 - focus * nearness(depth) * (1.0 / near - 1.0 / far)) * far_circle, -largest_circle);
}

// How much of a point is taken from the layers.
float blurred_share(float circle) {
    return smoothstep(0.3, 1.5, abs(circle));
}

// The radius to spread a texel over. The lower resolution has already done some of the blur, and
// with less than 1 its grid would show.
float radius_of(float circle) {
    return sqrt(max(circle * circle - 0.75, 1.0));
}

// How far that disc reaches, with its soft rim.
float reach_of(float circle) {
    return 1.12 * radius_of(circle) + 0.3;
}
