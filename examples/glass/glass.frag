// Each colour bends by its own amount, and finds what is behind in the copy of the picture.

#include <daylight.glsl>

uniform sampler2D behind;

in vec3 position, normal;
out vec4 color;

vec3 through(vec3 ray, vec3 n, float index) {
    vec4 clip = view_projection * vec4(position + 1.1 * refract(ray, n, 1.0 / index), 1.0);
    return texture(behind, clip.xy / clip.w * 0.5 + 0.5).rgb;
}

void main() {
    vec3 n = normalize(normal), ray = normalize(position - eye_position);
    vec3 seen = vec3(through(ray, n, 1.47).r, through(ray, n, 1.5).g, through(ray, n, 1.53).b);
    vec3 mirrored = fresnel(vec3(0.05), -dot(ray, n));
    vec3 glint = sun_color * ggx_light(n, -ray, sun_direction, vec3(0.0), vec3(0.04), 0.12);
    color = vec4(mix(seen * vec3(0.8, 0.95, 0.95), cloudy_sky(reflect(ray, n), 0.0), mirrored)
        + glint, 0.0);
}
