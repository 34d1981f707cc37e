// A burst of drops or of dust.

#include "world.glsl"

uniform vec4 burst;  // where, and how large
uniform float age, weight;

vec4 home() {
    vec4 luck = dice(id);
    vec3 p = spread(float(id), 420.0) * vec3(0.7, 1.4, 0.7) * (1.0 + 2.0 * luck.x) * age
        * exp(-age * (1.0 - weight));
    p.y -= 4.0 * age * age * weight;
    return vec4(burst.xyz + p * burst.w,
        burst.w * mix(0.1 + 0.3 * age, 0.012 + 0.02 * luck.y * luck.y, weight) * step(age, 1.0));
}

vec3 shape(vec2 uv, float t) {
    return site.xyz + facing(site.xyz - eye_position) * vec3(uv * 2.0 - 1.0, 0.0) * site.w;
}

void paint() {
    glow = vec3(ramp(0.5, 0.45 * weight, distance(spot, vec2(0.5))) * (1.0 - age)
        * (0.03 + weight));
}
