// Goes after a creature's file, which defines home(), paint(), and posed() for <sculpt.glsl>.
// Its detail is the place on the sculpture, and how much of it is of a bone from 16 up: ivory.

#include "vertex.glsl"
#include <sculpt.glsl>

void main() {
    if (!is_seen()) return;
    spot = vertex_normal.xy;
    vec2 ivory = vec2(bones() / 16);
    detail = vec4(vertex_position, mix(ivory.x, ivory.y, vertex_uv.y));
    its_normal = skinned_normal(time);
    its_position_before = skinned(vertex_position, time_before);
    hand_on(skinned(vertex_position, time));
}
