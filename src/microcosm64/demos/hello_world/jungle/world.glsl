// A clearing at the origin, a way through the trees down -z, and then the beach.

#include "../common/light.glsl"
#include "../common/ocean.glsl"

const float FOREST_EDGE = -43.0, SHORE = -62.0, SEA_LEVEL = -0.9;
const vec3 BIG_LEAF = vec3(0.0, 1.0, -3.0);

uniform sampler2D litter, sprig, grit;  // from tiles.frag
// All that stands still, seen once from the sun. The third map is round whoever is on stage.
uniform sampler2DShadow clearing_map, beach_map;
uniform mat4 clearing_matrix, beach_matrix;
const float HALFWAY = -23.0;

float ground(vec2 p) {
    return min(0.0, (p.y + 44.0) * 0.05) + 0.12 * value_noise(p * 0.5, 0) * ramp(-50.0, -40.0, p.y);
}

vec3 wind(vec3 p, float t) {
    return sin(t * vec3(1.1, 1.7, 1.3) + p.zxy * 0.7) * vec3(0.05, 0.03, 0.05);
}

vec3 surroundings(vec3 ray) {
    return sky_radiance(ray) * 0.9;
}

vec3 sunlight(vec3 n) {
    return sun_color * sun_visibility(position, n) * (position.z > HALFWAY
        ? sun_visibility(clearing_map, clearing_matrix, 0.03, position, n)
        : sun_visibility(beach_map, beach_matrix, 0.03, position, n));
}

vec3 shelter() {
    return mix(vec3(0.6, 0.62, 0.3), vec3(1.0),
        max(ramp(FOREST_EDGE + 4.0, FOREST_EDGE - 3.0, position.z), ramp(6.0, 22.0, position.y)));
}

vec3 haze(vec3 ray) {
    return vec3(0.022, 0.07, 0.052) * exp(ray.y * 1.5) + vec3(0.15, 0.16, 0.04)
        * power(0.5 + 0.5 * dot(ray, sun_direction), 5.0);
}

// Only the stretch of the ray that is under the trees is hazy.
vec3 hazed(vec3 light) {
    vec3 ray = position - eye_position;
    float far = length(ray),
        inside = abs(max(position.z, FOREST_EDGE) - max(eye_position.z, FOREST_EDGE) + 1e-4)
        / abs(ray.z + 1e-4);
    light = mix(surroundings(ray / far) * 0.7, light, exp(-far * 0.0007));
    inside = min(inside, 1.0)
        * mix(1.0, 0.3, ramp(10.0, 24.0, eye_position.y + 0.3 * min(ray.y, 30.0)));
    return mix(haze(ray / far), light, exp(-pow(far * inside * 0.032, 2.4)));
}

// The trees stand on a jittered grid, bar the two that frame the beach. The radius is the trunk's.
vec4 tree(int n) {
    vec4 luck = dice(n + 40);
    vec2 p = (vec2(n % 13 - 6, n / 13 - 6) + (luck.xy - 0.5) * 0.7) * 6.3;
    if (n < 2) return vec4(float(n) * 6.0 - 3.0, 0.0, FOREST_EDGE + 1.5, 0.62);
    // Giants ring the clearing.
    float radius = length(p) < 10.0 ? 0.7 + 0.5 * luck.z : 0.25 + 0.7 * luck.z * luck.z;
    return vec4(p.x, 0.0, p.y,
        radius * step(5.5, length(p)) * step(p.y < 0.0 ? 1.5 + 1.5 * radius : 0.0, abs(p.x)));
}

float tree_height(float radius) {
    return 15.0 + 5.0 * radius;
}

// A blade with a midrib and veins. `p` is across it, from -1 to 1, and along it.
void paint_leaf(vec2 p, vec3 green) {
    float vein = abs(fract(p.y * 13.0 - pow(abs(p.x), 0.7) * 1.6) - 0.5);
    albedo = mix(green * (0.7 + 0.6 * grain(position * 9.0)), green * 1.5 + vec3(0.1, 0.1, 0.01),
        max(ramp(0.035, 0.015, abs(p.x)), 0.6 * ramp(0.06, 0.0, vein)));
    relief = 0.004 * sqrt(vein + 0.01);
    roughness = 0.35;
    translucency = 0.9;
}

// On the big leaf, which lies along x.
vec3 on_leaf(vec2 p) {
    return BIG_LEAF + vec3(p.x, -0.25 * p.x * p.x + abs(p.y) * (0.2 - 0.9 * abs(p.y)) - 0.15 * p.y,
        p.y);
}
