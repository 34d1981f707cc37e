// Three schools of silver fish, each a wheel of braided streams. They part round the hero and the
// lens, and flash as they roll.

#include "../common/common.glsl"

uniform vec3 hero;

vec3 swum(int n, float t) {
    const vec3 SCHOOLS[] = vec3[](vec3(-6.0, 7.0, -27.0), vec3(4.0, 6.0, -115.0),
        vec3(-1.0, 7.0, -143.0));
    vec4 luck = random4(n, 0);
    float angle = luck.x * luck.x * 11.0 + t * 0.35;
    vec3 p = SCHOOLS[n % 3] + lathe(angle / TAU, 4.0 + sin(angle * 1.5 + t * 0.2),
        3.0 - 6.0 * luck.x * luck.x + sin(angle * 2.0) * 0.5)
        + ball(luck.yz) * sqrt(luck.w) * 0.9;
    for (int m = 0; m < 2; m++) {
        vec3 away = p - (m < 1 ? hero : eye_position);
        p += normalize(away) * 1.5 * exp(-dot(away, away) * 0.06) * (1.0 + 0.7 * float(m));
    }
    return p;
}

void placement(inout Copy c, float t) {
    c.position = swum(c.index, t);
    c.axes = facing(swum(c.index, t + 0.1) - c.position) * rotation(Z,
        0.7 * sin(c.position.x * 0.7 + t * 1.5));
    c.scale = 0.15 + 0.09 * random4(c.index, 1).x;
}

void shape(inout Vertex v) {
    float z = v.uv.y * 2.0 - 1.0, body = 0.24
        * sqrt(max(sin(ramp(-1.6, 1.0, z) * ramp(-1.9, 1.9, z) * 3.7), 0.0)) * ramp(-1.0, 0.0, z);
    vec3 round_it = lathe(-v.uv.x, 1.0, 0.0);
    float fin = max(-0.65 - z, 0.0);
    v.position = vec3(round_it.xz * vec2(0.4 * body + 0.003, body + 1.2 * fin + 0.02),
        z + fin * (1.0 - abs(round_it.z)));
}

void animate(inout Vertex v, Copy c, float t) {
    v.position.x += 0.12 * (0.8 - v.position.z) * sin(v.position.z * 2.5 + t * 11.0
        + float(c.index));
}

void surface(inout Surface s) {
    s.color = mix(vec3(1.0, 0.9, 0.7), vec3(0.1, 0.25, 0.35), ramp(0.05, 0.25, s.local_position.y));
    if (s.copy % 3 == 1) s.color = vec3(1.0, 0.6, 0.05);
    s.translucency = 0.4;
    s.emission = s.color * sunlight.g * 0.03;
    s.metallic = 0.4;
    s.roughness = 0.35;
    paint_eye(s, vec3(0.06, 0.04, 0.72), 0.06, vec3(0.1));
}
