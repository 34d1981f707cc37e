// Trunks, limbs and buttress roots, under bark and moss.

#include "land.glsl"

void placement(inout Copy c, float t) {
    place_tree(c, c.index);
}

void shape(inout Vertex v) {
    // Sinews wind up the trunk.
    v.position += v.normal * 0.16 * billows(rotation(Y, v.position.y * 0.2) * v.position
        * vec3(1.3, 0.1, 1.3) + float(v.copy), 2);
}

void surface(inout Surface s) {
    vec4 bark = triplanar(vec3(0.35 * s.local_position.xz, 0.07 * s.local_position.y
        + 0.4 * tanh(s.local_position.y * 0.4)).xzy, s.normal);
    float moss = ramp(0.5, 0.8, bark.r * 0.3 - 0.1 + triplanar(s.position * 0.12, s.normal).b
        + 0.35 * s.normal.y);
    s.color = mix(vec3(0.33, 0.26, 0.17), vec3(0.16, 0.25, 0.05), moss)
        * (0.05 + 2.0 * bark.r * bark.r + 0.5 * bark.g);
    s.bump = 0.12 * bark.r + 0.04 * bark.g;
    s.ior = 1.15;
}
