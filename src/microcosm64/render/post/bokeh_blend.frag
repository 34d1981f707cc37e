// The pixel's own depth picks between sharp and far, so an edge in focus keeps its full resolution.
// The near layer lies over both.

#include "depth_of_field.glsl"

uniform sampler2D near_map, far_map;

void main() {
    vec2 place = gl_FragCoord.xy / bokeh_texel_px / vec2(textureSize(far_map, 0));
    vec4 behind = textureLod(far_map, place, 0.0), before = textureLod(near_map, place, 0.0);
    behind /= behind.a;
    vec3 sharp = finite_or(textureLod(pixel_map, uv, 0.0).rgb, behind.rgb);
    float circle = confusion(textureLod(depth_map, uv, 0.0).r), blurred = blurred_share(circle);
    if (circle < 0.0) blurred *= blurred;  // the near layer takes its share as well
    color = mix(vec4(sharp, 1.0), behind, blurred) * (1.0 - before.a) + before;
}
