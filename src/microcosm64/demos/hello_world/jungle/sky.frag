// The sky, and inland, three rings of far trees in the haze.

#include "world.glsl"

uniform sampler2D far_trees;  // their depth, which is 1 between them

in vec2 uv;
out vec4 color;

void main() {
    vec3 ray = view_ray(uv), light = cloudy_sky(ray, sun_direction);
    // An island, on the horizon.
    float bearing = ray.x / -ray.z, hill = 0.06 * ramp(0.3, 0.0, abs(bearing + 0.45))
        * (0.6 + clouds(vec3(bearing * 14.0))) + 0.004 * grain(vec3(bearing * 260.0)) - 0.005;
    if (abs(ray.y) < hill && ray.z < 0.0)
        light = mix(light * 0.7, vec3(0.03, 0.1, 0.07) * clouds(ray * 70.0) * 2.0,
        0.6 + 4.0 * ray.y);
    position = eye_position + ray * min(90.0, 9.0 / max(ray.y, 0.01));
    light = hazed(light);
    float inland = ramp(-3.0, 3.0, eye_position.z + ray.z / length(ray.xz) * 46.0 - FOREST_EDGE
        + 1.0) * ramp(-44.0, -41.0, eye_position.z);
    vec3 forest = mix(haze(ray) * 1.3, light, ramp(22.0, 40.0, eye_position.y + ray.y * 60.0));
    for (float ring = 3.0; ring > 0.0; ring--) {
        vec2 place = vec2(atan(ray.z, ray.x) / TAU * (2.0 + ring) + ring * 0.37,
            (ray.y * (40.0 + 9.0 * ring) + eye_position.y) / 30.0);
        float depth = textureLod(far_trees, place, 0.0).r;
        forest = mix(forest, haze(ray) * (0.78 + 0.1 * (ring + depth)),
            ramp(1.0, 0.9, depth) * ramp(1.0, 0.8, place.y) * step(0.0, place.y));
    }
    color = vec4(mix(light, forest, inland), 1.0);
    gl_FragDepth = 1.0;
}
