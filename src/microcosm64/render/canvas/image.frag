// A picture through a box filter. Texels are weighted by their alpha, which a sampler would not
// do, so the colour of clear ones leaves no fringe.

uniform sampler2D picture;
uniform float mc_opacity;
uniform bool is_grey, is_srgb, is_pixelated;

in vec2 uv;

out vec4 color;

const float MOST_TAPS = 48.0;  // along each axis

vec4 shown(vec2 texel, vec2 size) {
    vec4 value = texelFetch(picture, ivec2(clamp(texel, vec2(0.0), size - 1.0)), 0);
    vec3 rgb = clamp(is_grey ? value.rrr : value.rgb, 0.0, 1.0);
    if (is_srgb) rgb = mix(1.055 * pow(rgb, vec3(1.0 / 2.4)) - 0.055, 12.92 * rgb, lessThan(rgb, vec3(0.0031308)));
    return vec4(rgb, 1.0) * clamp(value.a, 0.0, 1.0);
}

void main() {
    vec2 size = vec2(textureSize(picture, 0)), at = uv * size;
    float pixel = length(dFdx(at)), width = is_pixelated ? pixel : max(pixel, 1.0);
    vec2 low = max(at - 0.5 * width, -1.0), high = min(at + 0.5 * width, size + 1.0);
    float stride = ceil(min(width, max(size.x, size.y)) / MOST_TAPS);
    vec4 sum = vec4(0.0);
    for (float y = floor(low.y); y < high.y; y += stride) {
        for (float x = floor(low.x); x < high.x; x += stride) {
            vec2 overlap = min(vec2(x, y) + stride, high) - max(vec2(x, y), low);
            sum += shown(vec2(x, y), size) * overlap.x * overlap.y;
        }
    }
    vec2 inside = clamp(min(at, size - at) / pixel + 0.5, vec2(0.0), min(size / pixel, 1.0));
    float alpha = sum.a / max((high.x - low.x) * (high.y - low.y), 1e-20);
    color = vec4(sum.rgb / max(sum.a, 1e-20), alpha * inside.x * inside.y * mc_opacity);
}
