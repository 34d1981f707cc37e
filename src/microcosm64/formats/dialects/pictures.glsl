// The passes of pictures.py, which defines PICTURE as one of these functions.

#include <tiled_noise.glsl>

uniform sampler2D picture;

vec4 stretched(vec2 uv) {
    return texture(picture, uv);
}

// It fills the frame, and what sticks out is cut off.
vec4 fitted(vec2 uv) {
    vec2 share = iResolution.xy / vec2(textureSize(picture, 0));
    return texture(picture, 0.5 + (uv - 0.5) * share / max(share.x, share.y));
}

vec3 hue(float turns) {
    return clamp(abs(fract(turns + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
}

// 1 where a signed distance is negative, with an edge of one pixel.
float inside(float gap) {
    return clamp(0.5 - gap * iResolution.y, 0.0, 1.0);
}

// Colours, a grey ramp, fine lines and a ring. A ball moves, for filters that answer motion.
vec4 test_card(vec2 uv) {
    vec2 p = (uv - 0.5) * vec2(iResolution.x / iResolution.y, 1.0);
    vec3 color = mix(hue(floor(uv.x * 8.0) / 8.0), vec3(1.0), 0.1) * (0.3 + 0.65 * uv.y);
    if (uv.y < 0.18) color = vec3(uv.x);
    vec2 off_grid = abs(fract(p * 8.0 + 0.5) - 0.5) / 8.0;
    color = mix(color, vec3(0.85), 0.6 * inside(min(off_grid.x, off_grid.y) - 0.002));
    color = mix(color, vec3(0.06 + 0.8 * step(0.0, p.x * p.y)), inside(length(p) - 0.2));
    color = mix(color, vec3(1.0), inside(abs(length(p) - 0.3) - 0.012));
    vec2 ball = p - 0.3 * vec2(sin(iTime * 1.5), cos(iTime * 1.5));
    return vec4(mix(color, vec3(1.0, 0.75, 0.2), inside(length(ball) - 0.07)), 1.0);
}

vec4 second_test_card(vec2 uv) {
    vec2 p = (uv - 0.5) * vec2(iResolution.x / iResolution.y, 1.0);
    float diamonds = sin((abs(p.x) + abs(p.y)) * 28.0 - iTime * 2.0);
    return vec4(mix(vec3(0.05, 0.1, 0.3), mix(vec3(0.2, 0.8, 0.9), vec3(1.0), uv.x),
        inside(-diamonds / 28.0)), 1.0);
}

// The rest stand in for Bonzomatic's textures. They tile, and are in linear light.

float cloud_noise(vec2 uv) {
    return 0.5 + gradient_fbm(uv * 4.0, ivec2(4), 5, 0);
}

vec4 checker(vec2 uv) {
    vec2 cell = floor(uv * 8.0);
    float dot_in_cell = inside(length(fract(uv * 8.0) - 0.5) / 8.0 - 0.02);
    vec3 color = mix(hue(cell.x / 8.0), vec3(1.0), cell.y / 10.0);
    return vec4(color * (0.15 + 0.65 * abs(mod(cell.x + cell.y, 2.0) - dot_in_cell)), 1.0);
}

vec4 clouds(vec2 uv) {
    return vec4(vec3(pow(clamp(cloud_noise(uv), 0.0, 1.0), 2.2)), 1.0);
}

vec4 bricks(vec2 uv) {
    vec2 p = uv * vec2(4.0, 12.0);
    vec2 edge = abs(fract(p + vec2(0.5 * floor(p.y), 0.0)) - 0.5);
    vec3 color = edge.x > 0.47 || edge.y > 0.42 ? vec3(0.35) : vec3(0.3, 0.08, 0.04);
    return vec4(color * (0.3 + 1.4 * cloud_noise(uv * 3.0)), 1.0);
}

vec4 rock(vec2 uv) {
    return vec4(vec3(0.9, 0.8, 0.7) * cloud_noise(uv) * cloud_noise(uv * 4.0), 1.0);
}

vec4 planks(vec2 uv) {
    float grain = cloud_noise(uv * vec2(8.0, 1.0) + floor(uv.x * 6.0) * 0.37);
    return vec4(vec3(0.55, 0.28, 0.11) * grain * (0.2 + step(0.05, fract(uv.x * 6.0))), 1.0);
}

vec4 cobble_normals(vec2 uv) {
    vec2 p = uv * 6.0 + 0.3 * cloud_noise(uv);
    p = fract(p + vec2(0.5 * floor(p.y), 0.0)) * 2.0 - 1.0;
    return vec4(pow(0.5 + 0.5 * normalize(vec3(p * p * p, 0.8)), vec3(2.2)), 1.0);
}

// For a party's logo: broken rings, white on a clear background.
vec4 logo(vec2 uv) {
    vec2 p = uv - 0.5;
    float ring = floor(length(p) * 9.0), arcs = sin(atan(p.y, p.x + 1e-6) * (ring + 1.0) + ring);
    return vec4(inside(abs(fract(length(p) * 9.0) - 0.5) / 9.0 - 0.035) * step(ring, 3.0)
        * step(-0.7, arcs));
}

void mainImage(out vec4 color, in vec2 pixel) {
    color = PICTURE(pixel / iResolution.xy);
}
