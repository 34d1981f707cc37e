// Open water, and the surface from below: the sky in Snell's window, and a mirror round it.

#include "world.glsl"
#include "../common/ocean.glsl"

in vec2 uv;
out vec4 color;

void main() {
    vec3 ray = view_ray(uv), light = surroundings(ray);
    if (ray.y > 0.0) {
        float far = (SURFACE + 0.3 - eye_position.y) / ray.y;
        normal = swell_normal((eye_position + ray * far).xz * 3.0, far, 1.3);
        float window = ramp(0.5, 0.8, dot(ray, normal));
        vec3 sky = vec3(0.35, 0.9, 1.1) * window + vec3(5.0, 6.0, 5.0)
            * pow(max(dot(normalize(ray + normal * 0.6),
            normalize(sun_direction + vec3(0.0, 0.6, 0.0))), 0.0), 70.0);
        light += sky * exp(-far * vec3(0.09, 0.05, 0.045) * (2.0 - evolved()))
            * (1.0 - 0.9 * gloom());
    }
    color = vec4(light, 1.0);
    gl_FragDepth = 1.0;
}
