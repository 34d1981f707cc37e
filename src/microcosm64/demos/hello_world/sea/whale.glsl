// A humpback. It swims with its whole back, rolling a little, and its flukes and flippers trail.

#include "../common/common.glsl"

void animate(inout Vertex v, Copy c, float t) {
    vec3 p = v.position;
    float back = max(3.0 - p.z, 0.0), side = max(abs(p.x) - 1.0, 0.0), stroke = t * 0.9;
    v.position.y += (0.15 + 0.016 * back * back) * sin(stroke + p.z * 0.4)
        + side * (0.06 * side * sin(stroke - side * 0.5 + 2.0) - 0.4 * step(-3.0, p.z));
    v.position.y -= 0.014 * p.z * p.z;  // the arch of its back
    v.position = rotation(Z, 0.08 + 0.08 * sin(t * 0.3) - 0.07 * min(p.z, 0.0)) * v.position;
}

void surface(inout Surface s) {
    vec3 p = s.local_position;
    vec4 skin = triplanar(p * vec3(0.12, 0.12, 0.06), s.normal);
    float belly = ramp(-0.1, -0.45, p.y + (skin.b - 0.5) * 2.0),
        pleats = abs(sin(atan(p.x, 0.6 - p.y) * 26.0 + skin.b * 2.0));
    float throat = ramp(-1.0, 1.0, p.z) * ramp(1.4, 1.1, abs(p.x)) * ramp(-0.3, -0.6, p.y);
    float mouth = ramp(0.08, 0.02, abs(p.y - 0.15 + 0.55 * ramp(4.6, 2.8, p.z))) * step(2.9, p.z);
    s.color = mix(vec3(0.03, 0.045, 0.07), vec3(0.45), belly * ramp(-5.0, 1.0, p.z))
        * (0.3 + 1.4 * skin.r) * (1.0 - 0.45 * throat * ramp(0.6, 0.0, pleats)) * (1.0 - mouth);
    s.bump = 0.06 * (pleats * throat + skin.r - mouth);
    s.roughness = 0.45;
    s.emission = s.color * vec3(0.02, 0.06, 0.08) * (1.0 - s.normal.y);  // the light off the sand
    paint_eye(s, vec3(1.42, -0.25, 2.6), 0.15, vec3(0.01, 0.03, 0.04));
}
