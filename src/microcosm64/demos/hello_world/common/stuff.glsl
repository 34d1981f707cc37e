// What every shader of the show starts from.

#include <color.glsl>
#include <distance.glsl>
#include <lighting.glsl>
#include <noise.glsl>
#include <shadow.glsl>
#include <view.glsl>

const float PI = 3.1416, TAU = 6.2832;

uniform sampler3D noise_map;
uniform sampler2D picture;  // the frame so far, for whatever is clear
uniform sampler2D sites;

// Which copy of a thing this is, its centre and radius, and the place on its sheet.
int id = 0;
vec4 site = vec4(0.0);
vec2 spot = vec2(0.0);
vec4 detail = vec4(0.0);  // whatever shape() has to tell paint()

// The surface, which paint() may change.
vec3 position, normal, albedo = vec3(0.0), glow = vec3(0.0);
float roughness = 0.6, openness = 1.0, translucency = 0.0, relief = 0.0, cover = 1.0;

vec4 site_at(int n) {
    return texelFetch(sites, ivec2(n, 0), 0);
}

vec4 dice(int n) {
    return unpackUnorm4x8(uint(hash2(n, 1)));
}

float ramp(float from, float to, float x) {
    x = clamp((x - from) / (to - from), 0.0, 1.0);
    return x * x * (3.0 - 2.0 * x);
}

// pow() is undefined below zero, where rounding may put what should be zero.
float power(float base, float exponent) {
    return pow(max(base, 0.0), exponent);
}

mat2 turn(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

// Axes whose z is `ahead`, and whose y is as near to up as it can be.
mat3 facing(vec3 ahead) {
    ahead = normalize(ahead);
    vec3 side = normalize(cross(vec3(0.0, 1.0, 1e-4), ahead));
    return mat3(side, cross(ahead, side), ahead);
}

vec3 ball(vec2 uv) {
    uv = vec2(uv.x * TAU, 0.002 + uv.y * 3.1376);
    return vec3(sin(uv.y) * cos(uv.x), cos(uv.y), sin(uv.y) * sin(uv.x));
}

// One of n points that cover a sphere evenly, from the top down.
vec3 spread(float index, float n) {
    float y = 1.0 - (2.0 * index + 1.0) / n;
    return vec3(vec2(sqrt(max(1.0 - y * y, 0.0)), 0.0) * turn(index * 2.4), y).xzy;
}

float grain(vec3 p) {
    return volume_noise(noise_map, p);
}

float clouds(vec3 p) {
    float sum = 0.0;
    for (float size = 0.5; size > 0.02; size *= 0.5) {
        sum += size * grain(p);
        p = p.yzx * mat3(0.0, 1.6, 1.2, -1.6, 0.72, -0.96, -1.2, -0.96, 1.28);
    }
    return sum;
}

vec3 rainbow(float phase) {
    return 0.5 + 0.5 * cos(TAU * (phase + vec3(0.0, 0.33, 0.67)));
}

float depth_of(vec3 p) {
    vec4 clip = view_projection * vec4(p, 1.0);
    return min(clip.z / clip.w * 0.5 + 0.5, 1.0);
}

vec3 seen_at(vec3 p) {
    vec4 clip = view_projection * vec4(p, 1.0);
    return textureLod(picture, clip.xy / max(clip.w, 0.01) * 0.5 + 0.5, 0.0).rgb;
}
