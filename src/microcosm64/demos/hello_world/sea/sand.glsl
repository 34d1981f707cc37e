// The seabed follows the camera by whole cells, so its vertices never swim.

#include "world.glsl"

vec4 home() {
    return vec4(eye_position, 99.0);
}

vec3 shape(vec2 uv, float t) {
    vec2 p = (floor(eye_position.xz / 0.6) + uv * 117.0 - 58.0) * 0.6;
    return vec3(p, seabed(p)).xzy;
}

void paint() {
    float patches = clouds(position * 0.5),
        ripple = sin(position.z * 13.0 + position.x * 4.0 + 14.0 * grain(position * 0.9));
    albedo = mix(vec3(0.62, 0.48, 0.28), vec3(0.2, 0.22, 0.1), ramp(0.5, 0.7, patches))
        * (0.8 + 0.3 * grain(position * 70.0) + 0.06 * ripple);
    albedo *= 1.0 - 0.6 * ramp(0.85, 0.9, grain(position * 19.0));
    relief = 0.02 * ripple * evolved() * ramp(0.7, 0.4, patches);
    roughness = 0.9;
}
