// The scene at a lower resolution, as two layers: what is in front of the focus, and all the rest.
// Alpha's whole part is the circle of confusion, in 16ths. Its fraction is half of the share of the
// texel that the layer covers.

#include "depth_of_field.glsl"

layout(location = 1) out vec4 far_color;

vec4 layer(vec4 sum, vec3 circles) {
    float coverage = circles.z / (bokeh_texel_px * bokeh_texel_px);
    return vec4(sum.rgb / sum.a, round(16.0 * circles.x / circles.y) + 0.5 * coverage);
}

void main() {
    // A column for each layer. `circles` has the weighted circle, its weight, and the coverage.
    mat2x4 sums = mat2x4(0.0);
    mat2x3 circles = mat2x3(0.0);
    vec2 offset = vec2(0.0);
    do {
        vec2 pixel = floor(gl_FragCoord.xy) * bokeh_texel_px + offset + 0.5;
        vec3 light = fetch(pixel_map, pixel).rgb;
        float circle = confusion(fetch(depth_map, pixel).r), blurred = blurred_share(circle);
        vec2 shares = vec2(circle < 0.0 ? blurred : 0.0);
        // What is sharp counts only where nothing is blurred, or its colour would bleed.
        shares.y = (1.0 - shares.x) * mix(SHARP_SHARE, 1.0, blurred);
        vec2 weights = is_light(light) ? shares + 1e-9 : vec2(1e-20);
        light = finite_or(light, vec3(0.0));
        for (int n = 0; n < 2; n++) {
            sums[n] += weights[n] * vec4(light, 1.0);
            // A lamp that is smaller than the texel keeps its own circle.
            circles[n] += vec3(weights[n] * (luminance(light) + 0.01) * vec2(circle, 1.0), shares[n]);
        }
        if (++offset.x == bokeh_texel_px) offset = vec2(0.0, offset.y + 1.0);
    } while (offset.y < bokeh_texel_px);
    color = layer(sums[0], circles[0]);
    far_color = layer(sums[1], circles[1]);
}
