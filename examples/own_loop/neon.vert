#include <mesh.glsl>

uniform mat4 model;

void main() {
    gl_Position = view_projection * model * vec4(vertex_position, 1.0);
}
