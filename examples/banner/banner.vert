// Waves run along the cloth, and grow with the distance from the pole.

#include <prop.glsl>

uniform vec2 time;  // now, and in the last frame

out vec2 uv;

vec3 cloth(vec2 at, float t) {
    float wave = 0.3 * sin(at.x * 9.0 + at.y * 3.0 - t * 4.0)
        + 0.06 * sin(at.x * 21.0 + at.y * 8.0 - t * 7.0);
    return vec3(at.x * 3.2 - 1.6, at.y * 1.6 - 0.8 - 0.2 * at.x * at.x, wave * sqrt(at.x + 0.01));
}

void main() {
    uv = vertex_uv;
    vec3 here = cloth(uv, time.x);
    vec3 across = cloth(uv + vec2(0.001, 0.0), time.x) - here,
        up = cloth(uv + vec2(0.0, 0.001), time.x) - here;
    place(here, cloth(uv, time.y), cross(across, up));
}
