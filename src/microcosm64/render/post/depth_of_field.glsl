// What the passes of the depth of field share. They count in texels of `bokeh_texel_px` pixels.

#include "common.glsl"

// The radius of a point's circle of confusion, in texels. It is negative in front of the focus.
float confusion(float depth) {
    return max((1.0 - focus / view_depth(depth)) * far_circle, -largest_circle);
}

// How much of a point is taken from the layers. Their resolution alone blurs by a radius of 1.
float blurred_share(float circle) {
    return smoothstep(0.25, 1.0, abs(circle));
}
