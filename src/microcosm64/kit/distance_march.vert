// The box of a distance field.

#include <prop.glsl>

flat out vec3 mc_half_size;
// From a direction in the world to one in the shape's own space, and to the last frame's world.
flat out mat3 mc_to_local, mc_to_before;

void main() {
    place(vertex_position, vertex_position, vertex_normal);
    mc_half_size = abs(vertex_position);
    mc_to_local = inverse(mat3(model * instance_model));
    mc_to_before = mat3(model_before * instance_model_before) * mc_to_local;
    // The march gives the depth. Neither clipping plane may cut the box, as the shape may be between.
    gl_Position.z = -1e-3;
}
