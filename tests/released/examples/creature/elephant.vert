#include <prop.glsl>
#include <sculpt.glsl>

const int TRUNK = 1, EAR = 2;

uniform vec2 times;  // of this frame, and of the last

vec3 posed(int bone, vec3 p, float t) {
    float down = max(1.6 - p.y, 0.0);
    if (bone == TRUNK) p.xz += down * down * vec2(0.45 * sin(t * 1.6 - down), 0.2);
    if (bone == EAR) p.z += 0.5 * (abs(p.x) - 0.5) * sin(t * 2.0 - abs(p.x) * 2.0);
    p.x += 0.1 * p.y * sin(t * 1.6 + 1.0);
    return p;
}

void main() {
    vec3 p = vertex_position;
    place(skinned(p, times.x), skinned(p, times.y), skinned_normal(times.x));
    float to_eye = distance(vec3(abs(p.x), p.yz), vec3(0.29, 1.8, 1.24));
    tint.rgb = mix(vec3(0.2, 0.22, 0.28), vec3(0.5, 0.25, 0.25),
        float(bones().x == EAR) * smoothstep(0.7, 1.0, vertex_normal.z)) * smoothstep(0.05, 0.08,
            to_eye);
}
