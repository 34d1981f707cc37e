// A GpuMesh's attributes, for its vertex shader. A procedural mesh has only its instance's.

#include <view.glsl>

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 7) in vec2 vertex_uv;
layout(location = 2) in mat4 instance_model;
layout(location = 6) in vec4 instance_color;  // the fourth part is its glow
layout(location = 8) in mat4 instance_model_before;

// Where a vertex of GpuMesh.grid lies, from 0 to 1 each way.
vec2 grid_uv() {
    return vec2(gl_VertexID & 4095, gl_VertexID >> 12) / 4095.0;
}

// A normal through a matrix that may stretch or mirror: cofactors are a scaled inverse transpose.
vec3 transform_normal(mat4 model, vec3 normal) {
    mat3 m = mat3(model);
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal
        * sign(determinant(m));
}
