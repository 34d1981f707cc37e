// A sphere of directions unfolded onto a square (Cigolle and others, 2014), with +y in its middle.
// The outermost texels of a map lie on the fold itself, so it is seamless with no border.

// From a direction to the square from 0 to 1.
vec2 mc_octahedral(vec3 ray) {
    vec2 p = ray.xz / (abs(ray.x) + abs(ray.y) + abs(ray.z) + 1e-20);
    if (ray.y < 0.0) p = (1.0 - abs(p.yx)) * (step(0.0, p) * 2.0 - 1.0);
    return p * 0.5 + 0.5;
}

vec3 mc_octahedral_ray(vec2 place) {
    vec2 p = place * 2.0 - 1.0;
    float y = 1.0 - abs(p.x) - abs(p.y);
    if (y < 0.0) p = (1.0 - abs(p.yx)) * (step(0.0, p) * 2.0 - 1.0);
    return normalize(vec3(p.x, y, p.y));
}

// Reads the map of `side` texels whose first texel is at `corner`.
vec4 mc_octahedral_texel(sampler2D atlas, vec2 corner, float side, vec2 place) {
    vec2 texel = corner + 0.5 + place * (side - 1.0);
    return textureLod(atlas, texel / vec2(textureSize(atlas, 0)), 0.0);
}

// A radiance atlas has a row for each point, and in it a map for each eighth of roughness.
const float MC_ROW_PX = 512.0, MC_LAST_LEVEL = 8.0;

// A level's left edge and its side, in texels. They halve four times, and then stay as they are.
vec2 mc_level_place(float level) {
    float side = MC_ROW_PX / exp2(min(level, 4.0));
    return vec2(2.0 * (MC_ROW_PX - side) + max(level - 4.0, 0.0) * side, side);
}

vec3 mc_prefiltered(sampler2D atlas, int row, vec3 ray, float roughness) {
    float level = min(roughness, 1.0) * MC_LAST_LEVEL, lower = min(floor(level), MC_LAST_LEVEL - 1.0);
    vec2 place = mc_octahedral(ray), a = mc_level_place(lower), b = mc_level_place(lower + 1.0);
    float bottom = float(row) * MC_ROW_PX;
    // It is the lobe's width, the square of the roughness, that blends evenly.
    return mix(mc_octahedral_texel(atlas, vec2(a.x, bottom), a.y, place).rgb,
        mc_octahedral_texel(atlas, vec2(b.x, bottom), b.y, place).rgb,
        (level * level - lower * lower) / (2.0 * lower + 1.0));
}
