// How far each probe can see in each direction.

#include "grid_views.glsl"

const float TAPS = 16.0, CONE = 0.12;
// No point that reads a probe is further from it than this many cell diagonals.
const float FARTHEST = 1.5;
// A probe that sees more back faces than this is inside something.
const float MOST_BACK_FACES = 0.25;

float seen_along(ivec2 strip, vec3 ray) {
    int face = mc_cube_face(ray);
    vec3 local = ray * face_axes(face);
    ivec2 texel = min(ivec2((local.xy / local.z * 0.5 + 0.5) * float(FACE_PX)), FACE_PX - 1);
    return texelFetch(seen_light, strip + texel + ivec2(face * FACE_PX, 0), 0).a;
}

void main() {
    ivec2 strip = strip_of(ivec2(gl_FragCoord.xy / MC_DISTANCE_PX), FACE_PX);
    vec2 place = mod(floor(gl_FragCoord.xy), MC_DISTANCE_PX) / (MC_DISTANCE_PX - 1.0);
    mat3 axes = mc_axes(mc_octahedral_ray(place), vec3(0.0));
    vec3 mean = vec3(0.0);
    for (float tap = 0.5; tap < TAPS; tap++) {
        vec2 around = mc_spiral(tap, 0.0);
        float far = abs(seen_along(strip, axes * vec3(around * sqrt(tap / TAPS) * CONE, 1.0)));
        far = min(far / length(mc_grid_cell), FARTHEST);
        // The same taps serve, spread over the whole sphere, to count back faces.
        float y = 1.0 - 2.0 * tap / TAPS;
        bool is_back = seen_along(strip, vec3(around * sqrt(1.0 - y * y), y)) < 0.0;
        mean += vec3(far, far * far, is_back) / TAPS;
    }
    color = vec4(mean.x, sqrt(max(mean.y - mean.x * mean.x, 0.0)), mean.z <= MOST_BACK_FACES, 1.0);
}
