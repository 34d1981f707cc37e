// The predator: all mouth, and lit by nothing but its own lure.

#include "../common/common.glsl"

const int JAW = 1, ROD = 2, TOOTH = 16;

uniform float gape;

void shape(inout Vertex v) {
    // Loose skin, on all but the thin parts.
    v.position += v.normal * 0.05 * billows(v.position * vec3(2.0, 2.0, 4.0), 3) * ramp(1.0, 0.7,
        v.position.z) * ramp(1.0, 0.7, length(v.position.xy));
}

void animate(inout Vertex v, Copy c, float t) {
    if (v.bone % TOOTH == JAW) v.position = bent(v.position, vec3(0.0, -0.3, 0.1), X, gape);
    v.position.x += 0.1 * power(0.6 - v.position.z, 1.5) * sin(v.position.z * 1.6 + t * 5.0);
    v.data.xy = vec2(v.bone >= TOOTH, v.bone == ROD);
}

void surface(inout Surface s) {
    vec3 p = s.local_position;
    vec4 skin = triplanar(p * vec3(0.3, 0.3, 0.5), s.normal);
    float tooth = ramp(0.5, 0.9, vertex_data.x),
        maw = ramp(0.75, 0.55, length((p - vec3(0.0, -0.25, 0.7)) * vec3(1.0, 1.2, 0.8)));
    s.color = mix(mix(vec3(0.05, 0.035, 0.06) * skin.r * (0.5 + skin.b),
        vec3(0.1, 0.005, 0.01) * p.z * p.z * skin.r, maw), vec3(0.8, 0.75, 0.6), tooth);
    s.bump = (0.06 * skin.r + 0.012 * skin.g) * (1.0 - tooth);
    s.roughness = 0.35;
    s.ior = 1.4 - 0.4 * maw * (1.0 - tooth);  // no lamp glints in its throat
    s.translucency = 0.4 * tooth;
    s.emission = vec3(30.0, 17.0, 5.0) * vertex_data.y * ramp(1.02, 0.9, p.y) * step(2.0, p.z)
        + vec3(0.0, 0.6, 1.0) * ramp(0.03, 0.01,
        length(vec2(fract(p.z * 6.0) / 6.0 - 0.08, p.y + 0.2 * sin(p.z * 2.0)))) * step(p.z, 0.1);
    s.emission += vec3(0.05, 0.002, 0.004) * maw * skin.r * (1.0 - tooth)
        + vec3(1.5, 0.3, 0.05) * ramp(0.07, 0.0,
            length(vec3(abs(p.x), p.yz) - vec3(0.52, 0.48, 0.86)));
}
