// A word of gold and neon. It is built from left to right as the cubes dive into it.

#include "../common/common.glsl"

uniform float built_to;  // the x up to which it stands
uniform vec2 struck;  // where the hero last landed on it, and the squash that is left of that

void shape(inout Vertex v) {
    v.data.x = v.position.z / 0.26;  // 1 along a stroke's middle
    v.position.z = 0.35 * tanh(v.position.z * 14.0);
}

void animate(inout Vertex v, Copy c, float t) {
    v.position.y *= 1.0 - 0.5 * struck.y * ramp(3.0, 0.0, abs(v.position.x - struck.x));
    v.position.y -= 0.02;
}

void surface(inout Surface s) {
    // A line of light is let into each stroke's face.
    float from_middle = sqrt(max(1.0 - vertex_data.x * vertex_data.x, 0.0));
    s.color = vec3(1.0, 0.55, 0.2) * (0.25 + 0.75 * ramp(0.7, 0.8, from_middle));
    s.metallic = 1.0;
    s.roughness = 0.3;
    // It sets out of the cubes, a cell at a time.
    vec2 cell = floor(s.local_position.xy * 7.0);
    float age = built_to - cell.x / 7.0 - 2.0 * random4(int(cell.x + cell.y * 999.0), 0).x;
    s.alpha = age;
    s.emission = (0.04 + ramp(0.4, 0.3, from_middle)) * (1.0 + 0.4 * pulse)
        * mix(vec3(2.5, 0.6, 0.15), vec3(2.8, 1.9, 0.9), ramp(0.0, 2.0, s.local_position.y))
        + vec3(3.0, 1.5, 0.4) * exp(-2.0 * abs(age - 0.5));
}
