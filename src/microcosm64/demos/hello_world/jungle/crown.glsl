// The canopy, as cards of leaves. The last few of each tree are creepers on its trunk.

#include "world.glsl"

const int CARDS = 70, CREEPERS = 22;

vec4 home() {
    vec4 place = tree(id / CARDS), luck = dice(id);
    vec3 p = place.xyz + vec3(0.0, 15.0 + 6.0 * place.w, 0.0) + (luck.xyz - 0.5) * vec3(9.0, 7.0, 9.0);
    float radius = 1.0 + 0.7 * luck.w;
    if (id % CARDS < CREEPERS) {
        p = place.xyz + vec3(vec2(place.w * 0.9, 0.0) * turn(luck.x * TAU), 2.5 + 11.0 * luck.y).xzy;
        radius *= 0.45;
    }
    // A gap lets the sun fall on the big leaf.
    return vec4(p, radius * sign(place.w) * step(2.6, length(cross(p - BIG_LEAF, sun_direction))));
}

vec3 shape(vec2 uv, float t) {
    vec3 way = dice(id + 9).xyz - 0.5;
    way.y += site.w > 1.0 ? 0.3 : 0.0;
    return site.xyz + facing(way) * vec3(uv * 2.0 - 1.0, 0.0) * site.w + wind(site.xyz + uv.xyx, t) * site.w;
}

void paint() {
    vec4 leaf = texture(sprig, spot);
    albedo = mix(vec3(0.04, 0.16, 0.025), vec3(0.2, 0.32, 0.03), leaf.g * grain(site.xyz * 0.3)) * (0.3 + 1.2 * leaf.r);
    glow = albedo * vec3(0.25, 0.25, 0.05);  // the sky, through it
    cover = leaf.a * 1.3;
    translucency = 1.0;
}
