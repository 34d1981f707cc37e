// An equirectangular picture, whose middle lies towards -z.

#include "common.glsl"

uniform sampler2D mc_panorama;

vec3 environment(vec3 ray) {
    float rows = float(textureSize(mc_panorama, 0).y);
    // The level comes from the ray, since u jumps at the seam.
    float level = max(log2(length(dFdy(ray)) * rows / MC_PI + 1e-6), 0.0);
    float edge = 0.5 * exp2(ceil(level)) / rows;  // it wraps round, but not over the poles
    float v = clamp(0.5 + asin(clamp(ray.y, -1.0, 1.0)) / MC_PI, min(edge, 0.5), 1.0 - edge);
    return textureLod(mc_panorama, vec2(0.5 + atan(ray.x, 1e-9 - ray.z) / (2.0 * MC_PI), v), level).rgb;
}
