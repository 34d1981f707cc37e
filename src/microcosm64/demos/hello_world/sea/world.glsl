// Under water. The seabed is at about 0, and the story runs down -z.

#include "../common/light.glsl"

const float SURFACE = 16.0, REEF = -100.0;

uniform sampler2D tile;  // from tiles.frag
uniform vec4 lamp;  // the predator's, and how bright it is

float seabed(vec2 p) {
    return 1.3 * terrain_height(p / 80.0, 5) - 0.4;
}

// The look evolves: murk clears, and flat light gains shadows and caustics.
float evolved() {
    return ramp(6.0, 21.0, story);
}

float gloom() {
    return ramp(35.0, 43.0, story) * ramp(73.0, 68.0, story);
}

// Water that goes on for ever.
vec3 surroundings(vec3 ray) {
    vec3 light = mix(vec3(0.002, 0.07, 0.2), vec3(0.02, 0.12, 0.13), 1.0 - evolved())
        * exp(ray.y * vec3(2.6, 1.7, 1.1))
        + vec3(0.05, 0.25, 0.3) * power(0.5 + 0.5 * dot(ray, sun_direction), 9.0);
    return light * mix(vec3(1.0), vec3(1.2, 0.14, 0.24), gloom());
}

// Where a point's sunlight came through the surface.
vec2 overhead(vec3 p) {
    return p.xz - sun_direction.xz / sun_direction.y * p.y;
}

// Bright threads, where two drifting noises cross their middles.
float caustics(vec2 p) {
    p += 0.25 * sin(p.yx * 2.3 + time);
    float a = abs(grain(vec3(p * 1.5, time * 0.7)) - 0.5),
        b = abs(grain(vec3(p * turn(0.7) * 2.1, time * 0.8 + 9.0)) - 0.5);
    return 0.6 * (exp(-a * 15.0) + exp(-b * 15.0)) + 2.5 * exp(-(a + b) * 11.0);
}

vec3 sunlight(vec3 n) {
    return sun_color * mix(0.55, sun_visibility(position, n) * (0.5 + caustics(overhead(position))),
        evolved());
}

// The lamp is too soft to cast shadows, so it counts as more sky.
vec3 shelter() {
    vec3 away = lamp.xyz - position;
    return 1.0 + vec3(600.0, 500.0, 250.0) * lamp.w * (0.6 + 0.4 * dot(normalize(away), normal))
        / (9.0 + pow(dot(away, away), 1.3));
}

// Water takes red first.
vec3 hazed(vec3 light) {
    vec3 ray = position - eye_position;
    float far = length(ray), murk = 2.0 - evolved() + 0.8 * gloom() * ramp(50.0, 55.0, story);
    return mix(surroundings(ray / far) * mix(1.0 - 0.65 * ramp(0.0, 0.5, ray.y / far), 1.0,
        ramp(20.0, 32.0, far)), light,
        exp(-far * murk * vec3(0.065, 0.038, 0.036)) * ramp(34.0, 20.0, length(ray.xz)));
}

vec3 reef_color(float luck) {
    const vec3 HUES[] = vec3[](vec3(1.0, 0.08, 0.2), vec3(1.0, 0.25, 0.02), vec3(0.5, 0.08, 0.8),
        vec3(1.0, 0.6, 0.04), vec3(1.0, 0.3, 0.45), vec3(0.05, 0.6, 0.5));
    return HUES[int(luck * 5.9)];
}

bool is_kelp(vec3 foot) {
    return abs(foot.x) > 3.0 && grain(foot * vec3(0.35, 0.0, 0.35)) > 0.7 && foot.y < 1.0;
}

// One of a prop's parts has the prop's site, and its luck.
vec4 luck;

vec4 prop(int parts) {
    vec4 place = site_at(id / parts);
    luck = dice(int(place.x * 99.0 + place.z * 777.0));
    // Far off, every second part shrinks away.
    if (id % parts % 2 > 0) place.w *= ramp(25.0, 18.0, distance(place.xyz, eye_position));
    return place;
}
