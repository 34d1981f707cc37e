// Gradient, cellular and curl noise, with features about 1 unit wide. Each repeats after `period`
// units along each axis, or never along an axis whose period is 0. So
// `gradient_noise(uv * 8.0, ivec2(8), seed)` tiles. It includes `<noise.glsl>`.

#include <noise.glsl>

// Three random numbers from 0 to 1 for a cell of the lattice, which is given in whole numbers.
vec3 mc_cell_random(vec3 cell, ivec3 period, int seed) {
    // GLSL leaves the % of a negative number undefined.
    ivec3 wrapped = ivec3(cell) - period * ivec3(floor((cell + 0.5) / vec3(max(period, 1))));
    int bits = hash2(wrapped.x, hash2(wrapped.y, hash2(wrapped.z, seed)));
    return (vec3(ivec3(bits, bits >> 10, bits >> 20) & 1023) + 0.5) / 1024.0;
}

// Perlin's noise in w, and its gradient in xyz. With 4 `corners` it is that of the plane z = 0.
vec4 mc_gradient_noise(vec3 p, ivec3 period, int seed, int corners) {
    vec3 cell = floor(p), t = p - cell;
    vec3 eased = t * t * t * (t * (t * 6.0 - 15.0) + 10.0), rate = 30.0 * t * t * (1.0 - t) * (1.0 - t);
    vec4 sum = vec4(0.0);
    for (int n = 0; n < corners; n++) {
        vec3 corner = vec3(ivec3(n, n >> 1, n >> 2) & 1), weights = mix(1.0 - eased, eased, corner);
        vec3 slope = mc_cell_random(cell + corner, period, seed) - 0.5;
        if (corners == 4) slope.z = 0.0;
        slope = normalize(slope);
        float height = dot(slope, t - corner);
        sum += vec4(slope, height) * weights.x * weights.y * weights.z;
        sum.xyz += height * (2.0 * corner - 1.0) * rate * weights.yzx * weights.zxy;
    }
    // The most that it can reach is half of a cell's diagonal.
    return sum * (corners == 4 ? sqrt(2.0) : sqrt(4.0 / 3.0));
}

// 2D gradient noise from -1 to 1. It shows its lattice less than `value_noise` does.
float gradient_noise(vec2 p, ivec2 period, int seed) {
    return mc_gradient_noise(vec3(p, 0.0), ivec3(period, 0), seed, 4).w;
}

// 3D gradient noise from -1 to 1.
float gradient_noise(vec3 p, ivec3 period, int seed) {
    return mc_gradient_noise(p, period, seed, 8).w;
}

// From -1 to 1: the weighted mean of `octaves` layers of `gradient_noise`, each twice as fine and
// half as strong as the last.
float gradient_fbm(vec2 p, ivec2 period, int octaves, int seed) {
    vec2 sum = vec2(0.0);
    for (int octave = 0; octave < octaves; octave++) {
        // Each is shifted, or all would be zero at the same points.
        float frequency = float(1 << octave), shift = 0.37 * float(octave);
        sum += vec2(gradient_noise(p * frequency + shift, period << octave, seed * 64 + octave), 1.0) / frequency;
    }
    return sum.x / sum.y;
}

// The same in 3D, from -1 to 1.
float gradient_fbm(vec3 p, ivec3 period, int octaves, int seed) {
    vec2 sum = vec2(0.0);
    for (int octave = 0; octave < octaves; octave++) {
        float frequency = float(1 << octave), shift = 0.37 * float(octave);
        sum += vec2(gradient_noise(p * frequency + shift, period << octave, seed * 64 + octave), 1.0) / frequency;
    }
    return sum.x / sum.y;
}

// Worley's noise, from the 4 x 4 x `layers` cells round `p`. With 1 layer it is that of a plane.
vec3 mc_cellular_noise(vec3 p, ivec3 period, int seed, float layers) {
    vec3 found = vec3(9.0, 9.0, 0.0), first = round(p) - 2.0;
    for (float n = 0.0; n < 16.0 * layers; n++) {
        vec3 cell = first + mod(floor(n / vec3(1.0, 4.0, 16.0)), 4.0);
        vec3 random = mc_cell_random(cell, period, seed), way = cell + random - p;
        float gap = layers > 1.0 ? length(way) : length(way.xy);
        found = gap < found.x ? vec3(gap, found.x, fract(dot(random, vec3(37.0, 59.0, 83.0))))
            : vec3(found.x, min(found.y, gap), found.z);
    }
    return found;
}

// 2D cellular noise, with one random point in each unit square. x is the distance to the nearest
// point, y that to the next, and z a number from 0 to 1 that names the nearest. `y - x` is 0 along
// the cells' borders.
vec3 cellular_noise(vec2 p, ivec2 period, int seed) {
    return mc_cellular_noise(vec3(p, 0.0), ivec3(period, 0), seed, 1.0);
}

// The same in 3D, with one point in each unit cube.
vec3 cellular_noise(vec3 p, ivec3 period, int seed) {
    return mc_cellular_noise(p, period, seed, 4.0);
}

// A 2D flow that never gathers or thins out, with a speed of about 1. It runs along the level
// lines of `gradient_noise`.
vec2 curl_noise(vec2 p, ivec2 period, int seed) {
    return mc_gradient_noise(vec3(p, 0.0), ivec3(period, 0), seed, 4).yx * vec2(1.0, -1.0);
}

// The same in 3D: the curl of three gradient noises (Bridson and others, 2007).
vec3 curl_noise(vec3 p, ivec3 period, int seed) {
    vec3 flow = vec3(0.0);
    for (int axis = 0; axis < 3; axis++) {
        vec3 slope = mc_gradient_noise(p + float(axis) / 3.0, period, seed * 3 + axis, 8).xyz;
        flow += cross(slope, mat3(1.0)[axis]);
    }
    return flow;
}
