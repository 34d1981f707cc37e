// What the plants share: the ground that they stand on, and the wind.

#include <procedural.glsl>

const float PI = 3.14159265;
const vec3 UP = vec3(0.0, 1.0, 0.0);

// Level near the camera, with hills behind.
float ground(vec2 p) {
    return 0.12 * value_noise(p * 0.3, 1) + smoothstep(15.0, 110.0, length(p)) * (4.0 + 6.0 * fbm(p * 0.025, 3, 5));
}

// A point in the wedge before the camera, from two random numbers. Most are near.
vec3 scattered(vec2 random, float nearest, float farthest) {
    float angle = (random.x - 0.5) * 1.7, away = mix(nearest, farthest, random.y * random.y);
    vec2 p = vec2(sin(angle), -cos(angle)) * away + vec2(0.0, 0.8);
    return vec3(p.x, ground(p), p.y);
}

// Bends a plant in gusts that roll across the field. `give` is 0 at its root.
void sway(inout Vertex v, Copy c, float t, float give) {
    float gust = sin(0.9 * c.position.x + 0.5 * c.position.z - 1.7 * t);
    float flutter = sin(3.3 * t + float(c.index));
    v.position += vec3(0.1 + 0.1 * gust, -0.02 * gust, 0.03 * flutter) * c.axes * give;
}
