// What the grid's probes saw: for each, six cube faces side by side.

#include "irradiance_grid.glsl"

// Light, and in alpha the distance, which is negative for a back face.
uniform sampler2D seen_light;

out vec4 color;

const int FACE_PX = 16;

// A face's right, up and ahead, as `cube_faces` has them.
mat3 face_axes(int face) {
    vec3 ahead = vec3(0.0);
    ahead[face / 2] = face % 2 == 0 ? 1.0 : -1.0;
    vec3 up = vec3(0.0, abs(ahead.y) - 1.0, ahead.y);
    return mat3(cross(ahead, up), up, ahead);
}

// The ray through a texel of a probe's strip of faces, each `side` texels wide. It ends on the cube.
vec3 ray_through(ivec2 texel, int side) {
    return face_axes(texel.x / side) * vec3((vec2(texel % side) + 0.5) / float(side) * 2.0 - 1.0, 1.0);
}

// Where a probe's strip starts.
ivec2 strip_of(ivec2 tile, int side) {
    return tile * ivec2(6 * side, side);
}
