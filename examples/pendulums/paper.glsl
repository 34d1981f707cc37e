// A ribbed paper lantern, which is brightest where the eye looks straight at its flame.
#include <surface.glsl>

void surface(inout Surface s) {
    float facing = max(dot(s.normal, s.view), 0.0);
    s.emission *= (0.12 + pow(facing, 4.0)) * (0.8 + 0.2 * cos(110.0 * s.local_position.y));
}
