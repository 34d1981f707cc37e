// The evening sky, and the canopy that hides it from under the trees.

#include "../common/common.glsl"

uniform float canopy;  // how closed in we are
uniform float sunset;

vec3 environment(vec3 ray) {
    vec4 sky = baked_sky(ray);
    vec3 light = sky.rgb * mix(vec3(1.0, 0.78, 0.8), vec3(0.7, 0.3, 0.4), sunset)
        * mix(vec3(0.7, 0.8, 0.9), vec3(1.15, 0.8, 0.55), exp(-abs(ray.y) * 3.0));
    // The sunlit forest behind us fills the shadows.
    light += vec3(0.14, 0.13, 0.14) * ramp(0.0, 1.0, ray.z) * (1.0 - 0.7 * sunset);
    light += sunlight * (12.0 * ramp(0.024, 0.021, distance(ray, sunward)) * sqrt(sky.a)
        + 0.0004 / (1.001 - dot(ray, sunward)));
    float gaps = ramp(0.55, 0.7, textureLod(tile_map, ray.xz * 0.6, 1.0).b) * ramp(0.3, 0.7, ray.y);
    vec3 forest = vec3(0.006, 0.04, 0.052) * exp(ray.y * 1.4) + vec3(0.7, 0.9, 0.9) * gaps
        + vec3(0.13, 0.17, 0.06) * power(0.5 + 0.5 * dot(ray, vec3(-0.25, 0.35, -0.9)), 18.0);
    return mix(light, forest + vec3(0.06, 0.09, 0.06) * max(ray.z, 0.0), canopy);
}
