// What every shader of the show starts from. An act's world.glsl includes it.

#include <color.glsl>
#include <distance.glsl>
#include <lighting.glsl>
#include <noise.glsl>
#include <shadow.glsl>
#include <view.glsl>

const float PI = 3.1416, TAU = 6.2832;

uniform sampler3D noise_map;
uniform sampler2D picture;  // the frame so far, for whatever is clear

// Which copy of a thing this is, its centre and radius, and the place on its sheet.
int id;
vec4 site;
vec2 spot;
vec4 detail;  // whatever shape() has to tell paint()

// The surface, which paint() may change.
vec3 position, normal, albedo = vec3(0.0), glow = vec3(0.0);
float roughness = 0.6, openness = 1.0, translucency = 0.0, relief = 0.0, cover = 1.0;

vec4 dice(int n) {
    return unpackUnorm4x8(uint(hash2(n, 1)));
}

float ramp(float from, float to, float x) {
    x = clamp((x - from) / (to - from), 0.0, 1.0);
    return x * x * (3.0 - 2.0 * x);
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
    return vec3(vec2(sqrt(1.0 - y * y), 0.0) * turn(index * 2.4), y).xzy;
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

// Each act has its own: the light from a direction, the sun at the surface, and the air between.
vec3 surroundings(vec3 ray);
vec3 sunlight(vec3 n);
vec3 hazed(vec3 light);

// The surface's light, with the sky's share of it in alpha.
vec4 lit() {
    vec3 v = normalize(eye_position - position), n = normal;
    float to_sun = dot(n, sun_direction);
    vec3 sun = sunlight(n * sign(to_sun));
    sun *= min(ggx_light(n, v, sun_direction, albedo, vec3(0.04), roughness), 30.0)
        + albedo * vec3(1.5, 1.4, 0.5) * translucency * max(-to_sun, 0.0);
    // The blob shades what is under it, and focuses the sun into the middle of its own shadow.
    vec3 away = (blob.xyz - position) / blob.w;
    float off_axis = length(cross(away, sun_direction)), gap = length(away);
    if (gap > 1.3 && dot(away, sun_direction) > 0.0)
        sun *= mix(vec3(0.2, 0.45, 0.7) + 4.0 * exp(-9.0 * off_axis * off_axis), vec3(1.0),
            ramp(0.8, 1.15, off_axis));
    vec3 sky = albedo * mix(ground_color, sky_color, 0.5 + 0.5 * n.y)
        + mirrored_share(vec3(0.04), roughness, abs(dot(n, v)))
            * mix(surroundings(reflect(-v, n)), sky_color, ramp(0.2, 0.6, roughness));
    sky *= openness * (1.0 - 0.7 * max(dot(n, away), 0.0) / max(gap * gap * gap, 1.0));
    vec3 light = hazed(sun + sky + glow);
    return vec4(light, luminance(light - hazed(sun + glow)) / (luminance(light) + 1e-5));
}

// Scene 1's last light and Scene 2's first. `p` is the tangent of the angle from its centre.
vec3 star(vec2 p) {
    float r = length(p);
    return vec3(1.0, 0.85, 0.7) * (40.0 * ramp(0.007, 0.004, r) + 0.00012 / (r * r + 5e-5))
        + vec3(0.3, 0.5, 1.0) * (exp(-abs(p.y) * 700.0 - r * 14.0) + exp(-abs(p.x) * 700.0 - r * 40.0));
}

vec3 stars(vec3 ray) {
    vec3 cell = ray * 110.0;
    vec4 luck = dice(int(dot(floor(cell), vec3(1.0, 251.0, 63001.0))));
    float dust = clouds(ray * 5.0 + 3.0);
    return mix(vec3(0.5, 0.7, 1.0), vec3(1.0, 0.7, 0.5), luck.y) * (0.05 + pow(luck.z, 12.0) * 3.0)
        * step(0.8, luck.x) * ramp(0.2, 0.05, length(fract(cell) - 0.35 - 0.3 * luck.wzy))
        + mix(vec3(0.02, 0.004, 0.03), vec3(0.002, 0.012, 0.03), grain(ray * 3.0)) * dust * dust * dust * 2.0;
}
