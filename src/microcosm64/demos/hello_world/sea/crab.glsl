// They scuttle sideways and back, over the canyon's floor.

#include "land.glsl"

void placement(inout Copy c, float t) {
    c.data.x = sin(t * 0.9 + float(c.index)) * 0.4;
    vec2 p = vec2(2.0 * sin(float(c.index) * 2.4) + c.data.x, -6.0 - 3.0 * float(c.index));
    c.position = vec3(p.x, seabed(p), p.y);
    c.scale = 0.25;
    c.color.rgb = vec3(0.9, 0.1, 0.03);
}

void animate(inout Vertex v, Copy c, float t) {
    float stride = c.data.x * 40.0 + float(v.bone) * PI;
    if (v.bone > 0) v.position.xy += 0.1 * vec2(cos(stride), max(sin(stride), 0.0)) * ramp(0.3, 0.9,
        abs(v.position.x));
}
