// The beach's sunset, gone on into magenta and indigo, with a huge banded sun.

#include "../common/common.glsl"
#include "../common/stars.glsl"

uniform float awake;  // 0 is the night before the bang
uniform float teal;  // the breakdown's mood
uniform float sun_height;
uniform float star_size;  // of what is left after the collapse

vec3 environment(vec3 ray) {
    vec4 sky = baked_sky(rotation(Y, 0.2) * ray);
    float low = exp(-abs(ray.y) * 8.0);
    vec3 light = sky.rgb * mix(mix(vec3(0.035, 0.03, 0.16), vec3(0.55, 0.08, 0.22), low),
        mix(vec3(0.005, 0.04, 0.1), vec3(0.03, 0.25, 0.4), low), teal);
    vec2 disc = (ray.xy - vec2(0.0, sun_height)) / 0.13;
    float bands = ramp(-0.2, 0.2, abs(fract(disc.y * 6.0 + clock * 0.3) - 0.5) + disc.y * 0.3
        - 0.05);
    light += mix(vec3(1.2, 0.1, 0.1), vec3(3.2, 1.4, 0.35), ramp(-1.1, 1.2, disc.y)) * (1.0 - teal)
        * max(-ray.z, 0.0) * length(sunward)
        * (ramp(1.0, 0.97, length(disc)) * bands * (0.15 + 0.85 * sky.a) * ramp(0.0, 0.05, ray.y)
        + 0.3 * exp(-length(disc) * 1.4));
    // Two soft boxes for the toys to mirror. The eye, which alone has `sunward`, never sees them.
    light += (vec3(2.6, 1.8, 1.6) * ramp(0.86, 0.96, dot(ray, vec3(-0.6, 0.6, 0.53)))
        + vec3(0.2, 0.3, 1.2) * ramp(0.8, 0.97, dot(ray, vec3(0.75, 0.3, 0.59))))
        * (1.0 - length(sunward));
    return light * awake + stars(ray) * mix(1.0, sky.a * abs(ray.y), awake)
        + star(-ray) * star_size;
}
