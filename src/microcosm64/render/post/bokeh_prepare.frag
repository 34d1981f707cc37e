// One layer of the scene at a lower resolution: what is in front of the focus, or all the rest.
// Alpha's whole part is the circle of confusion, in 16ths. Its fraction is half of the share of the
// texel that the layer covers.

#include "depth_of_field.glsl"

uniform bool is_near;

void main() {
    vec4 sum = vec4(0.0);
    vec2 circles = vec2(0.0);
    float coverage = 0.0;
    vec2 offset = vec2(0.0);
    do {
        vec2 pixel = floor(gl_FragCoord.xy) * bokeh_texel_px + offset + 0.5;
        vec3 light = fetch(pixel_map, pixel).rgb;
        float circle = confusion(fetch(depth_map, pixel).r), blurred = blurred_share(circle);
        float share = circle < 0.0 ? blurred : 0.0;
        // What is sharp counts only where nothing is blurred, or its colour would bleed.
        if (!is_near) share = (1.0 - share) * mix(SHARP_SHARE, 1.0, blurred);
        float weight = is_light(light) ? share + 1e-9 : 1e-20;
        light = finite_or(light, vec3(0.0));
        sum += weight * vec4(light, 1.0);
        // A lamp that is smaller than the texel keeps its own circle.
        circles += weight * (luminance(light) + 0.01) * vec2(circle, 1.0);
        coverage += share;
        if (++offset.x == bokeh_texel_px) offset = vec2(0.0, offset.y + 1.0);
    } while (offset.y < bokeh_texel_px);
    coverage /= bokeh_texel_px * bokeh_texel_px;
    color = vec4(sum.rgb / sum.a, round(16.0 * circles.x / circles.y) + 0.5 * coverage);
}
