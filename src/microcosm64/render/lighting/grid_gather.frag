// Each probe's irradiance in each direction: all that it sees, weighted by the cosine.

#include "grid_views.glsl"

void main() {
    int side = textureSize(seen_light, 0).x / (6 * MC_GRID_COLUMNS);
    ivec2 strip = strip_of(ivec2(gl_FragCoord.xy / MC_IRRADIANCE_PX), side);
    vec3 n = mc_octahedral_ray(mod(floor(gl_FragCoord.xy), MC_IRRADIANCE_PX) / (MC_IRRADIANCE_PX - 1.0));
    vec4 sum = vec4(0.0);
    for (int index = 0; index < 6 * side * side; index++) {
        ivec2 texel = ivec2(index / side, index % side);
        vec3 ray = ray_through(texel, side);
        // A texel's solid angle goes with the inverse cube of its distance.
        float weight = max(dot(n, ray), 0.0) / (dot(ray, ray) * dot(ray, ray));
        sum += vec4(texelFetch(seen_light, strip + texel, 0).rgb, 1.0) * weight;
    }
    color = sum / sum.a;
}
