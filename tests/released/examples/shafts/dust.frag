#include <daylight.glsl>
#include <shafts.glsl>

vec3 scattered(vec3 place, vec3 ray, float far) {
    float is_lit = textureLod(shadow_map, (shadow_matrix * vec4(place, 1.0)).xyz, 0.0);
    float forwards = pow(0.5 + 0.5 * dot(ray, sun_direction), 5.0);
    return sun_color * is_lit * (0.003 + 0.025 * forwards) * exp(-0.3 * place.y);
}
