// Open water, and its surface from below: the sky in Snell's window, with the sun broken up in it.

#include "../common/common.glsl"
#include <ocean.glsl>

uniform float sea_level;
uniform vec3 glow;  // the direction in which the water is brightest

vec3 environment(vec3 ray) {
    float up = max(ray.y, 0.01), far = (sea_level - eye_position.y) / up;
    vec4 waves = ocean((eye_position + ray * far).xz, clock * 0.7, 7.0, far * 0.003 / up);
    vec3 normal = normalize(Y - 1.6 * vec3(waves.y, 0.0, waves.z));
    return vec3(0.07, 0.09, 0.08) * max(ray.z - ray.y, 0.0)  // off the sand behind us
        + vec3(0.002, 0.03, 0.09) * exp(ray.y * vec3(3.0, 2.2, 1.5))
        + vec3(0.02, 0.2, 0.22) * power(0.5 + 0.5 * dot(ray, glow), 12.0)
        + vec3(0.15, 0.4, 0.45) * ramp(0.45, 0.8, dot(ray, normal)) * up
        + vec3(0.03, 0.02, 0.011) / (1.002 - dot(normalize(ray + (normal - Y) * 0.45), sunward))
        * up * length(sunward);
}
