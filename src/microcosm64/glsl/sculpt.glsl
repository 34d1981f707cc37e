// For the vertex shader of a mesh from `mc.sculpt`. The shader defines `posed`. Points and normals
// are in the mesh's own space, and `t` is in whatever unit `posed` takes, usually seconds.

#include <mesh.glsl>

// Where `bone`, from 0 to 31, takes the point `p` of the sculpture at the time `t`.
vec3 posed(int bone, vec3 p, float t);

// The vertex's own bone and its neighbour, each from 0 to 31. The neighbour's weight is
// `vertex_uv.y`.
ivec2 bones() {
    return ivec2(vertex_uv.x) >> ivec2(0, 5) & 31;
}

// The point `p` at the time `t`, as this vertex's two bones move it. Pass `vertex_position` for the
// vertex itself.
vec3 skinned(vec3 p, float t) {
    return mix(posed(bones().x, p, t), posed(bones().y, p, t), vertex_uv.y);
}

// The vertex's unit normal at the time `t`.
vec3 skinned_normal(float t) {
    return normalize(skinned(vertex_position + 0.01 * vertex_normal, t)
        - skinned(vertex_position, t));
}
