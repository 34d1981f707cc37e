// The helpers of twigl's geekest mode. twigl.py gives each its short name if the shader uses it.

const float mc_twigl_PI = 3.14159265359, mc_twigl_PI2 = 6.28318530718;

// Hue is in turns.
vec3 mc_twigl_hsv(float hue, float saturation, float value) {
    vec3 pure = clamp(abs(mod(hue * 6.0 + vec3(0.0, 4.0, 2.0), 6.0) - 3.0) - 1.0, 0.0, 1.0);
    return value * (1.0 + saturation * (pure - 1.0));
}

mat2 mc_twigl_rotate2D(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

// By Rodrigues's formula.
mat3 mc_twigl_rotate3D(float angle, vec3 axis) {
    vec3 unit = normalize(axis), side = unit * sin(angle);
    return outerProduct(unit, unit) * (1.0 - cos(angle)) + mat3(cos(angle))
        + mat3(0.0, side.z, -side.y, -side.z, 0.0, side.x, side.y, -side.x, 0.0);
}

float mc_twigl_fsnoise(vec2 p) {
    return fract(sin(dot(p, vec2(13.731, 76.417))) * 41397.29);
}

float mc_twigl_fsnoiseDigits(vec2 p) {
    return fract(sin(dot(p, vec2(0.137, 0.764))) * 413.97);
}

// Perlin's simplex noise (2001) in `n` dimensions, before it is scaled. The other axes must be 0.
float mc_simplex(vec4 p, int n) {
    vec4 axes = vec4(lessThan(ivec4(0, 1, 2, 3), ivec4(n)));
    float root = sqrt(float(n) + 1.0), skew = (root - 1.0) / float(n), unskew = skew / root;
    vec4 cell = floor(p + dot(p, axes) * skew) * axes;
    vec4 within = p - cell + dot(cell, axes) * unskew * axes;
    // The simplex's corners step along the axes from the largest offset to the smallest.
    vec4 key = mix(vec4(-9.0), within, axes) + vec4(3e-7, 2e-7, 1e-7, 0.0);
    vec4 rank = step(key, key.yzwx) + step(key, key.zwxy) + step(key, key.wxyz);
    float sum = 0.0;
    for (int corner = 0; corner <= n; corner++) {
        vec4 stride = vec4(lessThan(rank, vec4(corner))) * axes;
        vec4 away = within - stride + float(corner) * unskew * axes;
        uvec4 bits = uvec4(ivec4(cell + stride)) * uvec4(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du,
            0x27D4EB2Fu);
        uint mixed = bits.x + bits.y + bits.z + bits.w + 0x165667B1u;
        mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6Du;
        mixed = (mixed ^ mixed >> 13) * 0x297A2D39u;
        mixed ^= mixed >> 16;
        vec4 gradient = (vec4(uvec4(mixed) >> uvec4(0, 8, 16, 24) & 255u) - 127.5) * axes;
        float weight = max(0.5 - dot(away, away), 0.0);
        sum += weight * weight * weight * weight * dot(normalize(gradient), away);
    }
    return sum;
}

// Each is from about -1 to 1.
float mc_twigl_snoise2D(vec2 p) {
    return 99.0 * mc_simplex(vec4(p, 0.0, 0.0), 2);
}

float mc_twigl_snoise3D(vec3 p) {
    return 107.0 * mc_simplex(vec4(p, 0.0), 3);
}

float mc_twigl_snoise4D(vec4 p) {
    return 108.0 * mc_simplex(p, 4);
}
