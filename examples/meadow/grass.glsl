#include "field.glsl"

void placement(inout Copy c, float t) {
    vec4 random = random4(c.index, 0);
    c.position = scattered(random.xy, 1.6, 45.0);
    float lush = 0.5 + 0.5 * value_noise(c.position.xz * 0.7, 2);
    c.axes = rotation(UP, 2.0 * PI * random.z);
    c.axes[0] *= 1.0 + 0.2 * length(c.position);  // far blades are few, and so wider
    c.scale = 0.2 + 0.18 * lush + 0.22 * random.w * random.w;
    c.color.rgb = mix(vec3(0.36, 0.4, 0.08), vec3(0.1, 0.3, 0.04), lush * (1.4 - random.w));
}

void shape(inout Vertex v) {
    float up = v.uv.y, droop = 0.1 + 0.6 * random4(v.copy, 1).x;
    v.position = vec3(0.022 * (v.uv.x - 0.5) * (1.0 - up * up), up - 0.4 * droop * up * up * up, droop * up * up);
}

void animate(inout Vertex v, Copy c, float t) {
    c.axes[0] /= dot(c.axes[0], c.axes[0]);  // so that a wide blade sways no further
    sway(v, c, t, v.uv.y * v.uv.y);
}

void surface(inout Surface s) {
    s.color *= 0.3 + 0.9 * s.uv.y;
    s.ambient_occlusion = 0.1 + 0.7 * s.uv.y;
}
