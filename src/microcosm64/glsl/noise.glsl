// The same hashes and value noise as Python's, which is from -1 to 1.

uint hash_u32(uint x) {
    x = (x ^ x >> 16) * 0x7FEB352Du;
    x = (x ^ x >> 15) * 0x846CA68Bu;
    return x ^ x >> 16;
}

int hash2(int x, int y) {
    return int(hash_u32(uint(x) + hash_u32(uint(y) + 0x9E3779B9u)));
}

float hash_float(int x, int y) {
    return float(uint(hash2(x, y)) >> 8) / 16777216.0;
}

float smootherstep(float t) {
    return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

float noise_layer(vec2 p, int salt) {
    ivec2 cell = ivec2(floor(p));
    float across = smootherstep(fract(p.x));
    int near = hash2(cell.y, salt), far = hash2(cell.y + 1, salt);
    return mix(
        mix(hash_float(cell.x, near), hash_float(cell.x + 1, near), across),
        mix(hash_float(cell.x, far), hash_float(cell.x + 1, far), across),
        smootherstep(fract(p.y)));
}

// These are not called noise2 and noise3, which GLSL has taken for functions that give zero.
float value_noise(vec2 p, int seed) {
    return noise_layer(p, seed) * 2.0 - 1.0;
}

float value_noise(vec3 p, int seed) {
    int back = int(floor(p.z));
    float near = noise_layer(p.xy, hash2(back, seed)),
        far = noise_layer(p.xy, hash2(back + 1, seed));
    return mix(near, far, smootherstep(fract(p.z))) * 2.0 - 1.0;
}

// Octaves of noise, each twice as fine and half as strong.
float fbm(vec2 p, int octaves, int seed) {
    vec2 sum = vec2(0.0);
    for (int octave = 0; octave < octaves; octave++) {
        float frequency = float(1 << octave);
        sum += vec2(value_noise(p * frequency, seed * 64 + octave), 1.0) / frequency;
    }
    return sum.x / sum.y;
}

float fbm(vec3 p, int octaves, int seed) {
    vec2 sum = vec2(0.0);
    for (int octave = 0; octave < octaves; octave++) {
        float frequency = float(1 << octave);
        sum += vec2(value_noise(p * frequency, seed * 64 + octave), 1.0) / frequency;
    }
    return sum.x / sum.y;
}

// Noise from 0 to 1 in one fetch from `noise_volume()`. It repeats every 32 units.
float volume_noise(sampler3D volume, vec3 p) {
    vec3 within = fract(p);
    within *= within * (3.0 - 2.0 * within);  // the filter is linear, so ease where it is asked
    return textureLod(volume, (floor(p) + within + 0.5) / 32.0, 0.0).r;
}

// The height of mesh.terrain with an amplitude of 1, at a share of the way along its x and z.
float terrain_height(vec2 uv, int seed) {
    return 2.0 * smootherstep(0.5 + 0.5 * fbm(4.0 * uv, 6, seed)) - 1.0;
}
