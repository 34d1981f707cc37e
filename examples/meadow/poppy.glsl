// One tube, which is a stem for the first half of its length and then opens into petals.

#include "field.glsl"

void placement(inout Copy c, float t) {
    vec4 random = random4(c.index, 3);
    c.position = scattered(vec2(random.x, pow(random.y, 0.6)), 2.2, 34.0);
    c.axes = rotation(UP, 2.0 * PI * random.z);
    float drift = value_noise(c.position.xz * 0.6, 9);  // they grow in drifts
    c.scale = drift > random.z - 0.7 ? 0.42 + 0.26 * random.w : 0.0;
    c.data.rgb = mix(vec3(0.9, 0.03, 0.015), vec3(0.95, 0.16, 0.02), random.z * random.z);
}

void shape(inout Vertex v) {
    vec4 random = random4(v.copy, 4);
    float stem = min(2.0 * v.uv.y, 1.0), petal = max(2.0 * v.uv.y - 1.0, 0.0), turn = 2.0 * PI * v.uv.x;
    float open = petal * (1.3 + 0.4 * random.x) * (0.8 + 0.2 * abs(sin(2.5 * turn)));
    vec3 head = vec3(vec2(sin(turn), cos(turn)) * (0.004 + 0.06 * sin(open)), 0.07 * (1.0 - cos(open))).xzy;
    float nod = 0.2 + 0.8 * random.y;
    v.position = rotation(vec3(1.0, 0.0, 0.0), nod * stem) * head + vec3(0.0, stem, 0.12 * nod * stem * stem * stem);
    v.data.xy = vec2(stem, petal);
}

void animate(inout Vertex v, Copy c, float t) {
    sway(v, c, t, 0.6 * v.data.x * v.data.x);
}

void surface(inout Surface s) {
    float petal = vertex_data.y;
    s.color = mix(vec3(0.12, 0.2, 0.04), copy_data.rgb * smoothstep(0.1, 0.4, petal), step(0.01, petal));
    s.roughness = 0.7;
}
