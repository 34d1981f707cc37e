// A skein of scarlet macaws. They flap in bursts, glide between, and bank into their turn.

#include "../common/common.glsl"

void placement(inout Copy c, float t) {
    float n = float(c.index);
    c.position = (random4(c.index, 1).xyz - 0.5) * vec3(1.5, 1.2, 0.6) * sqrt(n)
        + vec3(0.7 * sin(n * 2.0), 0.0, -0.8) * n + 0.1 * sin(t + n);
    c.axes = rotation(Z, 0.5 + 0.5 * sin(t * 0.9 + n * n)) * rotation(X, 0.3 * sin(n * 3.0));
}

void animate(inout Vertex v, Copy c, float t) {
    float span = abs(v.position.x), beat = t * 9.0 + float(c.index) * 2.0;
    v.position = rotation(Z, sign(v.position.x) * ramp(0.05, 0.6, span)
        * (0.15 + (0.45 + 0.3 * sin(beat * 0.2)) * sin(beat - span * 1.3))) * v.position;
}

void surface(inout Surface s) {
    vec3 p = s.local_position;
    float edge = abs(p.x) * 0.5 - p.z * (abs(p.x) > 0.14 ? 1.6 : 0.3);
    s.color = mix(mix(vec3(0.9, 0.02, 0.01), vec3(1.0, 0.6, 0.02), ramp(0.2, 0.3, edge)),
        vec3(0.01, 0.15, 0.8), ramp(0.35, 0.45, edge));
    s.color *= 0.35 + 0.2 * sin(atan(p.z - 0.3, abs(p.x)) * 50.0);
    s.color *= ramp(60.0, 20.0, distance(s.position, eye_position));  // far off, a silhouette
    s.emission = s.color * 0.2;  // the light in their feathers
    s.translucency = 0.2;
    s.roughness = 0.9;
}
