// For the vertex shader of a sculpted mesh, which defines posed().

#include <mesh.glsl>

// Where a bone takes a point of the sculpture at time t.
vec3 posed(int bone, vec3 p, float t);

// The vertex's own bone and its neighbour. The neighbour's share is vertex_uv.y.
ivec2 bones() {
    return ivec2(vertex_uv.x) >> ivec2(0, 5) & 31;
}

vec3 skinned(vec3 p, float t) {
    return mix(posed(bones().x, p, t), posed(bones().y, p, t), vertex_uv.y);
}

vec3 skinned_normal(float t) {
    return normalize(skinned(vertex_position + 0.01 * vertex_normal, t)
        - skinned(vertex_position, t));
}
