// Reading half floats that may have overflowed, which llvmpipe stores as the largest finite value
// and a GPU as infinity. They may also hold NaN, from a zero normal say.

const float HALF_MAX = 65504.0;

// False for NaN and for minus infinity.
bool is_light(vec3 light) {
    return light.r + light.g + light.b > -4.0 * HALF_MAX;
}

// One stray pixel must not spread into a black square, and one that is too bright must still glow.
vec3 finite_or(vec3 light, vec3 otherwise) {
    return is_light(light) ? clamp(light, 0.0, HALF_MAX) : otherwise;
}

// A bilinear fetch, by hand: the hardware's makes NaN of infinity.
vec3 light_at(sampler2D map, vec2 place) {
    ivec2 size = textureSize(map, 0);
    place = place * vec2(size) - 0.5;
    vec4 sum = vec4(0.0, 0.0, 0.0, 1e-9);
    for (int tap = 0; tap < 4; tap++) {
        vec2 texel = floor(place) + vec2(tap & 1, tap >> 1), share = 1.0 - abs(texel - place);
        vec3 light = texelFetch(map, clamp(ivec2(texel), ivec2(0), size - 1), 0).rgb;
        if (is_light(light)) sum += share.x * share.y * vec4(clamp(light, 0.0, HALF_MAX), 1.0);
    }
    return sum.rgb / sum.a;
}
