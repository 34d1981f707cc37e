#include "world.glsl"
#include <shafts.glsl>

vec3 scattered(vec3 p, vec3 ray, float far) {
    float open = p.z > HALFWAY ? textureLod(clearing_map, (clearing_matrix * vec4(p, 1.0)).xyz, 0.0)
        : textureLod(beach_map, (beach_matrix * vec4(p, 1.0)).xyz, 0.0);
    return vec3(0.011, 0.007, 0.0016) * open * ramp(FOREST_EDGE, FOREST_EDGE + 5.0, p.z)
        * ramp(17.0, 9.0, p.y) * ramp(2.0, 12.0, far)
        * (0.5 + 2.5 * power(0.5 + 0.5 * dot(ray, sun_direction), 3.0))
        * ramp(0.5, 0.8,
        grain(vec3(p.xz - sun_direction.xz / sun_direction.y * p.y, time * 0.1) * 0.8))
        * exp(-far * 0.04) * 3.0;
}
