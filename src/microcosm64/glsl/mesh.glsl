// The attributes of an `mc.GpuMesh`, for its vertex shader. A procedural mesh has only those of its
// instance.

#include <view.glsl>

// The vertex's position, in the mesh's own space.
layout(location = 0) in vec3 vertex_position;
// The vertex's unit normal, in the mesh's own space.
layout(location = 1) in vec3 vertex_normal;
// The vertex's texture coordinates. A sculpted mesh keeps its bones here instead.
layout(location = 7) in vec2 vertex_uv;
// The instance's matrix, from the mesh's own space to the prop's, or to world space if the shader
// applies no other.
layout(location = 2) in mat4 instance_model;
// The instance's colour in linear RGB. Alpha is its glow, as a multiple of its albedo.
layout(location = 6) in vec4 instance_color;
// The `instance_model` of the same instance in the last frame.
layout(location = 8) in mat4 instance_model_before;

// Where this vertex of a `GpuMesh.grid` lies, from 0 to 1 along its columns and its rows.
vec2 grid_uv() {
    return vec2(gl_VertexID & 4095, gl_VertexID >> 12) / 4095.0;
}

// Takes a normal through `model`, which may stretch or mirror. The result is not of unit length. It
// uses the cofactors, which are a scaled inverse transpose.
vec3 transform_normal(mat4 model, vec3 normal) {
    mat3 m = mat3(model);
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal
        * sign(determinant(m));
}
