// The ladybug's two wing cases: red shells with a rolled edge, under a clear coat.

#include "../common/common.glsl"

uniform float opened;

void placement(inout Copy c, float t) {
    c.position = vec3(0.0, 0.75, 0.7);
    c.axes = rotation(Y, -0.6 * opened) * rotation(Z, 0.25 * opened) * rotation(X, 0.4 * opened);
    if (c.index > 0) c.axes = mat3(-X, Y, Z) * c.axes;
}

void shape(inout Vertex v) {
    // It runs out along the inside, and back over the outside.
    float outside = ramp(0.2, 0.3, v.uv.y), down = abs(v.uv.y - 0.25) / (v.uv.y < 0.25 ? 0.25
        : 0.75);
    vec3 p = v.data.xyz = ball(vec2(v.uv.x * 0.5, 0.47 + 0.53 * down));
    p *= vec3(0.84, 0.72, 1.0) * (0.93 + 0.07 * outside + 0.05 * exp(-down * 14.0));
    v.position = vec3(p.x * (1.0 + 0.12 * p.z) + 0.008, p.y - 0.33, min(p.z, 0.8) - 0.85);
}

float spot(vec3 centre, float radius) {
    return ramp(radius, radius - 0.02, distance(vertex_data.xyz, normalize(centre))
        + 0.012 * billows(vertex_data.xyz * 5.0, 2));
}

void surface(inout Surface s) {
    // Three spots on each case, and one that they share.
    float black = spot(vec3(0.0, 0.75, 0.6), 0.24) + spot(vec3(0.42, 0.9, 0.0), 0.23)
        + spot(vec3(0.85, 0.35, 0.4), 0.18) + spot(vec3(0.65, 0.4, -0.6), 0.2);
    s.color = mix(vec3(0.8, 0.07, 0.004), vec3(0.45, 0.008, 0.003), vertex_data.y)
        * (1.0 - 0.99 * black);
    // The sun, through the shell.
    s.emission = s.color * sunlight * (0.015 + 0.15 * pow(grazing(s), 3.0));
    s.bump = 0.00002 * tile(s.uv * vec2(3.0, 2.0)).g;
    s.ior = 1.2;
    s.roughness = 0.35;
    s.clearcoat = 1.0;
}
