// The world's lights, from the block that light_block.py fills.

#include "common.glsl"

uniform int mc_light_count;

const int MC_A_SUN = 0, MC_A_SPOT = 2, MC_A_RECT = 3, MC_A_TUBE = 4;

struct mc_Light {
    vec3 position;  // of a sun, the unit vector towards it
    int kind;
    vec3 color;
    float inverse_reach2;
    vec3 axis;  // a spot's direction, from an area light's centre to its end, or a gobo's u
    float radius;
    vec3 up;  // from a panel's centre to its top. A spot has its edge's cosine and sharpness here.
    int shadow_tile;  // negative for none
    vec3 shadow_origin;
    float shadow_softness;
};

mc_Light mc_light(int index) {
    vec4 a = mc_lights[5 * index], b = mc_lights[5 * index + 1], c = mc_lights[5 * index + 2];
    vec4 d = mc_lights[5 * index + 3], e = mc_lights[5 * index + 4];
    return mc_Light(a.xyz, int(a.w), b.rgb, b.w, c.xyz, c.w, d.xyz, int(d.w), e.xyz, e.w);
}

bool mc_is_sun(mc_Light light) {
#ifdef MC_SUN
    return light.kind == MC_A_SUN;
#else
    return false;
#endif
}

#ifdef MC_GOBO
uniform sampler2D mc_gobo_map;

// What a sun's gobo lets through to `p`, where that is seen with a blur of `width`. Alpha is
// for beams alone.
vec4 mc_gobo(mc_Light light, vec3 p, float width) {
    float per_unit = length(light.axis);
    return mc_is_sun(light) && per_unit > 0.0
        ? textureLod(mc_gobo_map, vec2(dot(p, light.axis), dot(p, cross(light.position, light.axis))),
            log2(width * per_unit * float(textureSize(mc_gobo_map, 0).x) + 1e-6))
        : vec4(1.0);
}
#endif

// What is left of a lamp at that distance squared, as it nears its reach (Karis, 2013).
float mc_window(mc_Light light, float distance2) {
    float share = distance2 * light.inverse_reach2;
    share = max(1.0 - share * share, 0.0);
    return share * share;
}

// The share of a light's colour that arrives at `p`, as if from its centre. `l` is the unit vector
// towards it.
float mc_falloff(mc_Light light, vec3 p, out vec3 l, out float range) {
    l = light.position - p;
    float distance2 = dot(l, l) + 1e-12;
    range = sqrt(distance2);
    l /= range;
    float falloff = mc_window(light, distance2) / max(distance2, light.radius * light.radius);
#ifdef MC_SPOT
    if (light.kind == MC_A_SPOT)
        falloff *= smoothstep(0.0, 1.0, (dot(-l, light.axis) - light.up.x) * light.up.y);
#endif
    if (mc_is_sun(light)) {
        l = light.position;
        range = falloff = 1.0;
    }
    return falloff;
}

#ifdef MC_REACH
uniform vec3 mc_slab_start, mc_slab_scale;

// A bit for each light that may reach `p`.
uvec2 mc_lights_near(vec3 p) {
    ivec3 slab = ivec3(clamp((p - mc_slab_start) * mc_slab_scale, 0.0, 63.0));
    return mc_slabs[slab.x] & mc_slabs[64 + slab.y] & mc_slabs[128 + slab.z];
}

// Clears the lowest bit that is set, and gives its number.
int mc_take_bit(inout uvec2 bits) {
    bool is_low = bits.x != 0u;
    int index = findLSB(is_low ? bits.x : bits.y) + (is_low ? 0 : 32);
    bits &= bits - uvec2(is_low, !is_low);
    return index;
}
#endif
