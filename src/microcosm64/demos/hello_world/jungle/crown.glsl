// The canopy, as cards of leaves. The first few of each tree are creepers on its trunk, and the
// next are bushes, which screen the beach.

#include "world.glsl"

const int CARDS = 110, CREEPERS = 20, BUSHES = 28;

vec4 home() {
    vec4 place = tree(id / CARDS), luck = dice(id);
    vec3 p = place.xyz + vec3(0.0, tree_height(place.w), 0.0)
        + spread(float(id % CARDS - BUSHES), 110.0) * vec3(5.0, 4.0, 5.0) + luck.xyz - 0.5;
    float radius = 1.3 + 0.8 * luck.w;
    if (id % CARDS < CREEPERS) {
        p = place.xyz + vec3(vec2(place.w * 0.9, 0.0) * turn(luck.x * TAU),
            2.5 + 17.0 * luck.y).xzy;
        radius *= 0.3 + 0.5 * pow(luck.y, 4.0);
    } else if (id % CARDS < BUSHES) {
        p = vec3((4.6 + luck.x * luck.x * 36.0) * sign(luck.y - 0.5), luck.z * luck.z * 15.0,
            FOREST_EDGE + 5.0 * luck.w);
    }
    // One gap lets the sun fall on the big leaf, and the birds cross another.
    float gap = min(length(cross(p - BIG_LEAF, sun_direction)) + 1.2,
        length((p.xz - vec2(0.0, -1.5)) * vec2(0.7, 0.75)));
    return vec4(p,
        radius * sign(place.w) * float(gap > 3.7 || p.y > 12.0 && distance(p.xz, place.xz) < 2.6));
}

vec3 shape(vec2 uv, float t) {
    vec3 way = dice(id + 9).xyz - 0.5;
    way.y += site.w > 1.0 ? 0.3 : 0.0;
    return site.xyz + facing(way) * vec3(uv * 2.0 - 1.0, 0.0) * site.w + wind(site.xyz + uv.xyx, t)
        * site.w;
}

void paint() {
    vec4 leaf = texture(sprig, spot);
    albedo = mix(vec3(0.02, 0.1, 0.02), vec3(0.16, 0.24, 0.02), leaf.g * grain(site.xyz * 0.3))
        * (0.3 + 1.2 * leaf.r) * (0.35 + 0.75 * dice(id).z);
    glow = albedo * vec3(0.12, 0.14, 0.03);  // the sky, through it
    cover = leaf.a * 1.3;
    translucency = 1.0;
}
