// The ladybug's wings. They beat too fast to see, so each is drawn at three points of its stroke.

#include "../common/common.glsl"

uniform float opened;

void placement(inout Copy c, float t) {
    c.position = vec3(0.0, 0.8, 0.3);
    c.axes = rotation(Y, 0.15 * float(c.index / 2)) * rotation(X, -0.4) * rotation(Z,
        0.22 * float(c.index / 2) - 0.25 + 0.1 * sin(t * 71.0));
    if (c.index % 2 > 0) c.axes = mat3(-X, Y, Z) * c.axes;
    c.scale = ramp(0.5, 1.0, opened);
}

void shape(inout Vertex v) {
    v.position = vec3(v.uv.y * 2.8, 0.0, v.position.x * sqrt(sin(0.01 + 3.1 * v.uv.y * v.uv.y)));
}

void surface(inout Surface s) {
    // The membrane is clear, and only the veins are drawn.
    s.color = vec3(0.8, 0.55, 0.25);
    s.alpha = 0.75 - tile(s.uv * vec2(0.2, 0.07)).g * (0.3 + s.uv.y) * 2.0;
    s.translucency = 0.5;
    s.roughness = 0.25;
}
