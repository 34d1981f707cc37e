// What the parts of the shading share.

#include <color.glsl>
#include <view.glsl>

const float MC_PI = 3.14159265;
// Under the largest half float, so that a filter never meets infinity.
const float MC_BRIGHTEST = 6e4;

// True in the view of a probe or a mirror.
uniform bool mc_is_offscreen;
// It changes with each frame that the TAA or a film will average.
uniform float mc_noise_step;

// Jimenez's interleaved gradient noise, from 0 to 1.
float mc_noise(float salt) {
    vec2 pixel = gl_FragCoord.xy + 5.588238 * (mc_noise_step + salt);
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

// The direction of a tap on Vogel's spiral, each a golden angle on from the last.
vec2 mc_spiral(float tap, float turn) {
    float angle = tap * 2.39996 + turn * 2.0 * MC_PI;
    return vec2(cos(angle), sin(angle));
}

// Axes whose z is the unit vector `z`, and whose x is as near to `towards` as it can be.
mat3 mc_axes(vec3 z, vec3 towards) {
    vec3 y = cross(z, towards);
    if (dot(y, y) < 1e-10) y = cross(z, abs(z.x) < 0.7 ? vec3(1, 0, 0) : vec3(0, 1, 0));
    y = normalize(y);
    return mat3(cross(y, z), y, z);
}

// Which of a cube's faces a ray from its centre meets: +x, -x, +y, -y, +z or -z.
int mc_cube_face(vec3 ray) {
    vec3 size = abs(ray);
    int axis = size.x > max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    return 2 * axis + int(ray[axis] < 0.0);
}
