// The cubes that stream down into the word and build it.

#include "../common/common.glsl"

uniform float built_to;

void placement(inout Copy c, float t) {
    vec4 luck = random4(c.index, 0);
    float x = luck.x * 17.0, early = max(x + 2.5 - built_to, 0.0) * 0.3;
    c.position = vec3(x, luck.y * 2.0, 0.0) + early * early
        * (vec3(-1.0, 0.8, -1.0) + 0.5 * lathe(luck.z + early * 0.3, 1.0, 0.0).xzy);
    c.axes = rotation(luck.wzy - 0.5, early * 5.0);
    c.scale = (0.03 + 0.13 * pow(luck.w, 3.0)) * ramp(0.0, 0.3, early) * ramp(3.0, 2.0, early);
    c.color = vec4(1.0, 0.55, 0.15, 2.0 * exp(-early * 3.0));
}

void shape(inout Vertex v) {
    vec3 p = ball(v.uv);
    v.position = p / pow(dot(pow(abs(p), vec3(9.0)), vec3(1.0)), 0.111);
}
