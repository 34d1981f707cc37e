// What a Material's vertex shader needs. It ends with place(), given a vertex of the mesh.

#include <mesh.glsl>

uniform mat4 model, model_before;

out vec3 position, position_before, normal;
out vec4 tint;

// `before` is where the vertex was in the last frame, if the shader itself moves it.
void place(vec3 vertex, vec3 before, vec3 its_normal) {
    position = (model * instance_model * vec4(vertex, 1.0)).xyz;
    position_before = (model_before * instance_model_before * vec4(before, 1.0)).xyz;
    normal = transform_normal(model * instance_model, its_normal);
    tint = instance_color;
    gl_Position = view_projection * vec4(position, 1.0);
}
