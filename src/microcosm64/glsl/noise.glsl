// Hashes and value noise, which match Python's. Noise has one random value at each whole-number
// point of `p`, so its features are about 1 unit wide. Each `seed` gives another pattern.

// Scrambles 32 bits. It is `mc.hash_u32`, bit for bit.
uint hash_u32(uint x) {
    x = (x ^ x >> 16) * 0x7FEB352Du;
    x = (x ^ x >> 15) * 0x846CA68Bu;
    return x ^ x >> 16;
}

// 32 random bits for a pair of integers. They are the bits of `mc.hash2`, but signed.
int hash2(int x, int y) {
    return int(hash_u32(uint(x) + hash_u32(uint(y) + 0x9E3779B9u)));
}

// A random number from 0 up to 1 for a pair of integers. It is `mc.hash_float`.
float hash_float(int x, int y) {
    return float(uint(hash2(x, y)) >> 8) / 16777216.0;
}

// Eases `t` from 0 to 1, with no slope or curvature at either end. It does not clamp `t`.
float smootherstep(float t) {
    return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

// 2D value noise from 0 to 1, from which `value_noise` is made. `salt` is its seed.
float noise_layer(vec2 p, int salt) {
    ivec2 cell = ivec2(floor(p));
    float across = smootherstep(fract(p.x));
    int near = hash2(cell.y, salt), far = hash2(cell.y + 1, salt);
    return mix(
        mix(hash_float(cell.x, near), hash_float(cell.x + 1, near), across),
        mix(hash_float(cell.x, far), hash_float(cell.x + 1, far), across),
        smootherstep(fract(p.y)));
}

// 2D value noise from -1 to 1. It is `mc.noise2`, a name that GLSL has taken for a function that
// gives zero.
float value_noise(vec2 p, int seed) {
    return noise_layer(p, seed) * 2.0 - 1.0;
}

// 3D value noise from -1 to 1. It is `mc.noise3`.
float value_noise(vec3 p, int seed) {
    int back = int(floor(p.z));
    float near = noise_layer(p.xy, hash2(back, seed)),
        far = noise_layer(p.xy, hash2(back + 1, seed));
    return mix(near, far, smootherstep(fract(p.z))) * 2.0 - 1.0;
}

// 2D fractal noise from -1 to 1: the weighted mean of `octaves` layers of `value_noise`, each twice
// as fine and half as strong as the last.
float fbm(vec2 p, int octaves, int seed) {
    vec2 sum = vec2(0.0);
    for (int octave = 0; octave < octaves; octave++) {
        float frequency = float(1 << octave);
        sum += vec2(value_noise(p * frequency, seed * 64 + octave), 1.0) / frequency;
    }
    return sum.x / sum.y;
}

// The same in 3D, from -1 to 1.
float fbm(vec3 p, int octaves, int seed) {
    vec2 sum = vec2(0.0);
    for (int octave = 0; octave < octaves; octave++) {
        float frequency = float(1 << octave);
        sum += vec2(value_noise(p * frequency, seed * 64 + octave), 1.0) / frequency;
    }
    return sum.x / sum.y;
}

// Noise from 0 to 1, in one fetch from the texture that `mc.noise_volume()` gives. `p` is in
// texels, so it repeats every 32 units.
float volume_noise(sampler3D volume, vec3 p) {
    vec3 within = fract(p);
    within *= within * (3.0 - 2.0 * within);  // the filter is linear, so ease where it is asked
    return textureLod(volume, (floor(p) + within + 0.5) / 32.0, 0.0).r;
}

// The height of `mc.mesh.terrain` with an amplitude of 1, from -1 to 1. `uv` runs from 0 to 1 along
// the terrain's x and z.
float terrain_height(vec2 uv, int seed) {
    return 2.0 * smootherstep(0.5 + 0.5 * fbm(4.0 * uv, 6, seed)) - 1.0;
}
