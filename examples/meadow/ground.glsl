#include "field.glsl"

// The cells are finest in the middle, where the camera is.
void shape(inout Vertex v) {
    vec2 p = 600.0 * v.position.xy * (0.02 + abs(v.position.xy)) * vec2(1.0, -1.0);
    v.position = vec3(p.x, ground(p), p.y);
}
