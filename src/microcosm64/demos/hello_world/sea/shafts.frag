#include "world.glsl"
#include <shafts.glsl>

vec3 scattered(vec3 p, vec3 ray, float far) {
    float beam = ramp(0.55, 0.9, grain(vec3(overhead(p) * 0.55, time * 0.25)));
    float open = textureLod(shadow_map, (shadow_matrix * vec4(p, 1.0)).xyz, 0.0);
    return sun_color * vec3(0.002, 0.009, 0.013) * beam * open
        * exp(min(p.y, SURFACE) * 0.09 - far * 0.1) * (1.0 + dot(ray, sun_direction))
        + vec3(0.001, 0.005, 0.005) * lamp.w / (0.4 + dot(p - lamp.xyz, p - lamp.xyz));
}
