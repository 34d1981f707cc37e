#include <daylight.glsl>

in vec2 uv;
out vec4 color;

void main() {
    vec3 ray = view_ray(uv);
    // Below the horizon there is only haze, into which any ground fades.
    vec3 light = cloudy_sky(normalize(vec3(ray.x, max(ray.y, 0.0), ray.z) + 1e-6), 0.0);
    color = vec4(light + 30.0 * sun_color * smoothstep(0.99980, 0.99988,
        dot(ray, sun_direction)), 1.0);
}
