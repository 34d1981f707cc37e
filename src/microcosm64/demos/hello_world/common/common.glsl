// What every shader of the show starts from.

#include <color.glsl>
#include <distance.glsl>
#include <procedural.glsl>

const float PI = 3.1416, TAU = 6.2832;
const vec3 X = vec3(1.0, 0.0, 0.0), Y = vec3(0.0, 1.0, 0.0), Z = vec3(0.0, 0.0, 1.0);

uniform sampler2D tile_map, sky_map;  // from tile.frag and sky.frag
uniform vec3 sunward, sunlight;  // the sun's direction and colour
uniform float clock, pulse;  // the show's time, and the kick drum's envelope

// `smoothstep`, with its ends in either order.
float ramp(float zero_at, float one_at, float x) {
    return smoothstep(0.0, 1.0, (x - zero_at) / (one_at - zero_at));
}

// `pow` is undefined below zero, where rounding may put what should be zero.
float power(float base, float exponent) {
    return pow(max(base, 0.0), exponent);
}

// Axes whose z is `ahead`, and whose y is as near to up as it can be.
mat3 facing(vec3 ahead) {
    ahead = normalize(ahead);
    vec3 side = normalize(cross(vec3(0.0, 1.0, 1e-4), ahead));
    return mat3(side, cross(ahead, side), ahead);
}

// A point on a surface of revolution about y, a share `u` of the way round.
vec3 lathe(float u, float radius, float y) {
    return vec3(radius * sin(u * TAU), y, radius * cos(u * TAU));
}

vec3 ball(vec2 uv) {
    return lathe(uv.x, sin(0.002 + uv.y * 3.1376), -cos(0.002 + uv.y * 3.1376));
}

// Within 2% of the cosine of a number of turns. A software driver takes a quarter of the time.
vec3 wave(vec3 turns) {
    turns = abs(fract(turns) - 0.5);
    return turns * turns * (24.0 - 32.0 * turns) - 1.0;
}

// Billowy noise from about -1 to 1: folded gyroids, each turned and twice as fine as the last.
float billows(vec3 p, int octaves) {
    float sum = 0.0, size = 1.0;
    for (int n = 0; n < octaves; n++) {
        p = p * mat3(0.0, 1.6, 1.2, -1.6, 0.72, -0.96, -1.2, -0.96, 1.28) + 1.7;
        sum += size * (length(vec2(dot(wave(p / TAU - 0.25), wave(p.yzx * 0.0987)), 0.1)) - 0.7);
        size *= 0.48;
    }
    return sum;
}

// The tile has rough stone in red, the walls between cells in green, broad patches in blue, and
// scattered leaves in alpha.
vec4 tile(vec2 p) {
    return texture(tile_map, p);
}

vec4 triplanar(vec3 p, vec3 normal) {
    normal *= normal;
    normal *= normal;
    return mat3x4(tile(p.zy), tile(p.xz), tile(p.xy)) * normal / dot(normal, vec3(1.0));
}

// The evening sky. Alpha is how much of the sun would show through it.
vec4 baked_sky(vec3 ray) {
    return textureLod(sky_map,
        vec2(0.5 + 0.5 * sin(0.5 * atan(ray.x, -ray.z)), sqrt(abs(ray.y) / length(ray))), 0.0);
}

// 0 where a surface faces the eye, and 1 at its outline.
float grazing(Surface s) {
    return 1.0 - min(abs(dot(s.normal, s.view)), 1.0);
}

// Turns a point about a joint.
vec3 bent(vec3 p, vec3 joint, vec3 axis, float angle) {
    return rotation(axis, angle) * (p - joint) + joint;
}

// Paints a wet eye in a dark socket, on both sides of a creature.
void paint_eye(inout Surface s, vec3 centre, float radius, vec3 iris) {
    float off = length(vec3(abs(s.local_position.x), s.local_position.yz) - centre) / radius;
    float within = ramp(1.1, 1.0, off);
    s.color *= ramp(0.8, 2.0, off);
    s.emission += iris * within * ramp(0.45, 0.6, off);
    s.roughness = mix(s.roughness, 0.1, within);
    s.bump *= 1.0 - within;
}
