#include "land.glsl"

void placement(inout Copy c, float t) {
    place_rock(c, c.index);
}

void shape(inout Vertex v) {
    v.data = rock_point(v.copy, v.uv).wxyz;
    v.position = v.data.yzw;
}

void surface(inout Surface s) {
    paint_rock(s, s.position * 0.12, vec3(0.55, 0.25, 0.16));
}
