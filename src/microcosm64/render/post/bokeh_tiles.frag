// The largest circle of the near layer that reaches each tile of 8x8 texels. It is how far
// bokeh_gather.frag has to look, which in most of a picture is nowhere.

#include "depth_of_field.glsl"

uniform sampler2D source;

void main() {
    float reach = floor(reach_of(largest_circle)) + 3.5;
    vec2 offset = vec2(-reach), texel_uv = 1.0 / vec2(textureSize(source, 0));
    color = vec4(0.0);
    do {
        float tap = textureLod(source, (8.0 * gl_FragCoord.xy + offset) * texel_uv, 0.0).a;
        float circle = fract(tap) > 0.0 ? -floor(tap) / 16.0 : 0.0;
        if (reach_of(circle) >= length(max(abs(offset) - 3.5, 0.0))) color = max(color, circle);
        if (++offset.x > reach) offset = vec2(-reach, offset.y + 1.0);
    } while (offset.y <= reach);
}
