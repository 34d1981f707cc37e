// A hull, inside which the blob is ray-marched.

#include <mesh.glsl>

out vec3 hull;

void main() {
    hull = blob.xyz + blob.w * 2.0 * ball(grid_uv());
    gl_Position = view_projection * vec4(hull, 1.0);
}
