// All that is far away, and its reflection. Also the seed.

#include "world.glsl"
#include "../common/stars.glsl"

in vec2 uv;
out vec4 color;

// A ball of embers that swells with each bell, and draws breath before the bang.
vec3 seed(vec2 p) {
    float size = (0.022 + 0.002 * time + 0.004 * pulse) * ramp(T_BANG + 0.25, T_BANG - 0.9, time)
        + 1e-4;
    float r = length(p) / size, facing_us = sqrt(max(1.0 - r * r, 0.0));
    float swirl = clouds(vec3(p / size * turn(facing_us + time * 0.2) * (3.5 - 1.5 * facing_us),
        time * 0.4));
    float rays = clouds(vec3(normalize(p) * 3.0, r * 0.25 - time * 0.5));
    vec3 core = vec3(0.5, 0.02, 0.2) + vec3(2.0, 0.5, 0.08) * pow(swirl * 1.4, 6.0)
        * (0.3 + facing_us * 2.0)
        + vec3(1.5, 0.3, 1.0) * power(1.0 - facing_us, 3.0);
    vec3 halo = vec3(0.8, 0.08, 0.3) * exp((1.0 - r) * 0.9 / (rays * rays + 0.02))
        + vec3(0.12, 0.02, 0.3) / (r * r);
    // Motes fall in.
    vec2 lane = vec2(atan(p.y, p.x) * 7.0 + r * 0.5, log(r) * 3.0 + time * (0.6 + 0.12 * time));
    halo += candy(int(lane.x + 99.0)) * ramp(0.11, 0.0,
        length(fract(lane + vec2(0.0, dice(int(lane.x + 99.0)).x)) - 0.5)) * 2.0 / (r * r);
    return mix(halo, core, ramp(1.02, 0.98, r)) * (0.7 + 0.1 * time);
}

void main() {
    vec3 ray = view_ray(uv), to_seed = ray * facing(SEED - eye_position);
    vec3 light = dusk(ray);
    // Two ranges of mountains, which part for the sun, with light on their ridges.
    for (float range = 2.0; range > 0.0; range--) {
        vec2 bearing = normalize(ray.xz) * (9.0 - 2.0 * range) + range * 9.0;
        float peak = 1.0 - abs(value_noise(bearing, 1)) - 0.3 * abs(value_noise(bearing * 3.0, 2));
        float below = peak * 0.045 * range * ramp(-1.0, -0.8, ray.z) - abs(ray.y);
        vec3 rock = vec3(0.003, 0.001, 0.012) * range + vec3(0.12, 0.01, 0.08)
            * exp(-abs(ray.y) * 90.0 / range)
            + vec3(0.5, 0.1, 0.6) * exp(-abs(below) * 700.0) / range;
        light = mix(light, mood(rock), ramp(0.0, 0.001, below));
    }
    light = light * awake() + stars(ray) * mix(1.0, ramp(0.1, 0.35, ray.y), awake());
    vec2 p = to_seed.xy / max(to_seed.z, 0.01);
    if (time < T_BANG + 0.25) light += seed(p);
    if (time >= T_BANG)
        light += vec3(1.0, 0.25, 0.5) * exp((T_BANG - time) * 16.0) * 0.1 / (length(p) + 0.01);
    float fallen = collapse(time);
    light += star(p / (1.0 + 5.0 * ramp(T_BLACK + 0.3, T_BLACK - 2.0, time))) * fallen * fallen;
    color = vec4(light, 1.0);
    gl_FragDepth = 1.0;
}
