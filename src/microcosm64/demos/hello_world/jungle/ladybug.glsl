// The ladybug's body, legs and feelers. In its own space it is about 2 long.

#include "../common/common.glsl"

uniform float walked, flying;  // in strides, and from 0 to 1

void animate(inout Vertex v, Copy c, float t) {
    // Three feet stay where they are while the other three swing. In flight they all hang.
    float phase = fract(walked + float(v.bone) * 0.5 + sign(v.position.x) * 0.25),
        reach = ramp(0.5, 1.1, abs(v.position.x));
    if (v.bone > 3) v.position += 0.4 * (v.position.z - 1.2) * sin(t * vec3(5.0, 7.0, 3.0)
        + sign(v.position.x));
    else if (v.bone > 0)
        v.position += reach
            * mix(vec3(0.0, 0.2 * max(-sin(phase * TAU), 0.0), abs(phase - 0.5) * 0.9 - 0.22),
            vec3(-0.35 * v.position.x, 0.0, -0.35), flying);
}

void surface(inout Surface s) {
    vec3 p = vec3(abs(s.local_position.x), s.local_position.yz);
    float marks = min(max(0.36 - p.x, 0.74 + 0.9 * (p.y - 0.5) - p.z) + step(p.y, 0.4)
        + step(1.05, p.z), distance(p, vec3(0.12, 0.53, 1.19)) - 0.04);
    s.color = mix(mix(vec3(0.2, 0.07, 0.02), vec3(0.01), ramp(0.1, 0.4, p.y)),
        vec3(0.85, 0.8, 0.65), ramp(0.01, 0.0, marks));
    s.emission = s.color * sunlight * 0.015;
    s.bump = 0.0002 * triplanar(p * 0.5, s.normal).g + 0.0006 * sin(p.z * 25.0) * ramp(0.6, 0.4,
        p.z);
    s.roughness = 0.2;
}
