#include <mesh.glsl>

uniform mat4 model;

out vec3 position, normal;

void main() {
    position = (model * vec4(vertex_position, 1.0)).xyz;
    normal = transform_normal(model, vertex_normal);
    gl_Position = view_projection * vec4(position, 1.0);
}
