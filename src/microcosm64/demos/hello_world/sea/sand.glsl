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
    float patches = texture(tile, position.xz * 0.016).g,
        ripple = texture(tile, position.xz * 0.028).a * 2.0 - 1.0;
    albedo = mix(vec3(0.62, 0.48, 0.28), vec3(0.2, 0.22, 0.1), ramp(0.5, 0.7, patches))
        * (1.12 * texture(tile, position.xz * 0.15).b + 0.06 * ripple);
    relief = 0.015 * ripple * evolved() * ramp(0.7, 0.4, patches);
    roughness = 0.9;
}
