// For the vertex shader of an `mc.Material`. Its `main` ends by calling `place` with a vertex of
// the mesh.

#include <mesh.glsl>

// The prop's matrix to world space, in this frame and in the last. It is applied after
// `instance_model`.
uniform mat4 model, model_before;

// In world space: the vertex's position, its position in the last frame, and its normal, which is
// not of unit length. `place` writes them.
out vec3 position, position_before, normal;
// The `instance_color`, which `place` passes on.
out vec4 tint;
#ifdef MC_SHADE
out vec2 mc_uv;
out vec3 mc_local_position, mc_local_normal, mc_local_scale;
flat out int mc_copy;
#endif
#ifdef MC_MODEL
// One minus the colour, since a mesh that lacks an attribute reads (0, 0, 0, 1).
layout(location = 12) in vec4 mc_vertex_color;
layout(location = 13) in vec2 mc_second_uv;
out vec3 mc_vertex_extras;
#endif

// Writes `gl_Position` and the outputs. All three arguments are in the mesh's own space. `before`
// is where the vertex was in the last frame: pass `vertex` again unless the shader itself moves it.
void place(vec3 vertex, vec3 before, vec3 its_normal) {
    position = (model * (instance_model * vec4(vertex, 1.0))).xyz;
    position_before = (model_before * (instance_model_before * vec4(before, 1.0))).xyz;
    normal = transform_normal(model * instance_model, its_normal);
    tint = instance_color;
#ifdef MC_SHADE
    mat4 whole = model * instance_model;
    mc_local_scale = vec3(length(whole[0].xyz), length(whole[1].xyz), length(whole[2].xyz));
    mc_local_position = vertex;
    mc_local_normal = its_normal;
    mc_uv = vertex_uv;
    mc_copy = gl_InstanceID;
#endif
#ifdef MC_MODEL
    tint.rgb *= 1.0 - mc_vertex_color.rgb;
    mc_vertex_extras = vec3(mc_second_uv, mc_vertex_color.a);
#endif
    gl_Position = view_projection * vec4(position, 1.0);
}
