// The sky, and inland, three rings of far trees in the haze.

#include "world.glsl"

in vec2 uv;
out vec4 color;

void main() {
    vec3 ray = view_ray(uv), light = cloudy_sky(ray, sun_direction);
    float inland = ramp(-3.0, 3.0, eye_position.z + ray.z / length(ray.xz) * 46.0 - FOREST_EDGE + 1.0) * ramp(-44.0, -41.0, eye_position.z);
    vec3 forest = mix(haze(ray) * 1.3, light, ramp(0.3, 0.7, ray.y));
    for (float ring = 3.0; ring > 0.0; ring--) {
        vec2 place = vec2(atan(ray.z, ray.x) / TAU * (3.0 + ring) + ring * 0.37, (ray.y * (40.0 + 9.0 * ring) + eye_position.y) / 30.0);
        forest = mix(forest, haze(ray) * (0.8 + 0.1 * ring), textureLod(far_trees, place, 1.0).a * ramp(1.0, 0.8, place.y));
    }
    color = vec4(mix(light, forest, inland), 1.0);
    gl_FragDepth = 1.0;
}
