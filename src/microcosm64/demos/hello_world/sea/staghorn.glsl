// Branching coral. Its sculpture is warped, so that no two in a colony are alike.

#include "land.glsl"

void placement(inout Copy c, float t) {
    place_in_colony(c, c.index, 5, 1, 0.3);
    c.scale *= 1.2;
    c.color.rgb = mix(c.color.rgb, vec3(1.0, 0.4, 0.12),
        step(0.6, fract(float(c.index / 5) * 0.618)));
}

void shape(inout Vertex v) {
    v.position += 0.14 * v.position.y * sin(v.position.zxy * 2.0 + float(v.copy) * vec3(2.0, 3.0,
        5.0));
}

void surface(inout Surface s) {
    paint_coral(s, ramp(0.0, 2.0, length(s.local_position)));
}
