// One row of a radiance atlas: a cubemap under GGX lobes that are seen head-on (Karis, 2013). The
// roughest such lobe is the cosine, so the last level is the diffuse light too.

#include "common.glsl"
#include "octahedral.glsl"

uniform samplerCube cube;

out vec4 color;

void main() {
    vec2 texel = vec2(floor(gl_FragCoord.x), mod(floor(gl_FragCoord.y), MC_ROW_PX));
    float level = 0.0;
    while (level < MC_LAST_LEVEL && texel.x >= mc_level_place(level + 1.0).x) level++;
    vec2 map = mc_level_place(level);
    mat3 axes = mc_axes(mc_octahedral_ray((texel - vec2(map.x, 0.0)) / (map.y - 1.0)), vec3(0.0));
    float face_px = float(textureSize(cube, 0).x), alpha = level * level / 64.0, alpha2 = alpha * alpha;
    // The smaller a level is, the more taps it can afford.
    float taps = texel.y >= map.y || level == 0.0 ? 0.0 : face_px * exp2(min(level, 5.0) - 3.5);
    taps = floor(taps);
    vec4 sum = vec4(textureLod(cube, axes[2], 0.0).rgb, 1.0) * 1e-6;
    for (float tap = 0.5; tap < taps; tap++) {
        // The lobe's tail gets more than its share of taps, each of less weight: a sun shows in it.
        float weight = 1.0 - tap / taps;
        // Microfacets that lean by over 45 degrees mirror what is below the horizon.
        float share = (1.0 - weight * weight) / (1.0 + alpha2);
        float cosine2 = (1.0 - share) / (1.0 + (alpha2 - 1.0) * share);
        vec3 h = vec3(mc_spiral(tap, 0.0) * sqrt(max(1.0 - cosine2, 0.0)), sqrt(cosine2));
        vec3 l = reflect(vec3(0.0, 0.0, -1.0), h);
        // Each tap reads the mipmap that covers its share of the sphere (Colbert and Krivanek).
        float width = (1.0 + (alpha2 - 1.0) * cosine2) / alpha * sqrt(2.0 * weight / (taps * (1.0 + alpha2)));
        sum += vec4(textureLod(cube, axes * l, log2(2.0 * width * face_px + 1e-6)).rgb, 1.0) * l.z * weight;
    }
    color = vec4(sum.rgb / sum.a, 1.0);
}
