// Drops that have spread on the leaf. Each is a lens, with a dark edge and a bright heart, in its
// shadow too.

#include "land.glsl"

void placement(inout Copy c, float t) {
    vec4 luck = random4(c.index, 4);
    c.scale = 0.0015 + 0.02 * pow(luck.z, 9.0) * (luck.w < 0.5 ? 1.0 : 0.4);
    vec2 p = vec2(fract(float(c.index) * 0.618) * 0.9 - 0.5,
        (0.05 + c.scale + 0.18 * luck.y * luck.y) * sign(luck.w - 0.5));
    c.position = on_leaf(p);
    c.axes = rotation(X, 0.15 - sign(p.y) * (0.2 - 1.8 * abs(p.y)));
    c.data.x = c.scale;
}

void shape(inout Vertex v) {
    v.position = ball(v.uv) * vec3(1.1, 0.72, 1.0) + 0.2 * Y;
}

void surface(inout Surface s) {
    s.color = vec3(1.0 - 0.9 * ramp(0.1, 0.7, grazing(s)));
    s.thickness = copy_data.x;
    s.roughness = 0.03;
    s.emission = sunlight * vec3(0.3, 0.45, 0.2)
        * power(dot(s.normal, normalize(s.view * 0.6 - sunward)), 9.0);
}
