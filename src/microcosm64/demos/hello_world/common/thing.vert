// Goes after a thing's file, which defines:
//   vec4 home()                    its site, within twice whose radius it must stay
//   vec3 shape(vec2 uv, float t)   where that part of its sheet is at that time
//   void paint()                   its surface

#include "vertex.glsl"

void main() {
    if (!is_seen()) return;
    spot = grid_uv();
    vec2 nudge = 0.002 * sign(0.9999 - spot);
    vec3 across = shape(spot + vec2(nudge.x, 0.0), time),
        along = shape(spot + vec2(0.0, nudge.y), time);
    its_position_before = shape(spot, time_before);
    vec3 here = shape(spot, time);
    its_normal = normalize(cross((across - here) / nudge.x, (along - here) / nudge.y) + 1e-12);
    hand_on(here);
}
