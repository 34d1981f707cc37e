// A scholar's rock: a leaning pillar, which water has worn full of holes.

#include <shapes.glsl>
#include <tiled_noise.glsl>

float shape_distance(vec3 p) {
    p += 0.05 * curl_noise(3.0 * p, ivec3(0), 1);
    float pillar = round_cone_distance(p, vec3(0.0, -0.6, 0.0), vec3(0.08, 0.4, 0.0), 0.36, 0.17);
    return smooth_subtraction(pillar, (cellular_noise(3.6 * p, ivec3(0), 4).x - 0.42) / 3.6, 0.06);
}
