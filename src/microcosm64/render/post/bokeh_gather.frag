// Scatter as gather: each texel of a layer spreads its light evenly over its own circle. Every
// texel in reach is read, so a disc is flat and keeps all of its light. The near layer comes out
// premultiplied by its opacity, and the far one by how well it stands for what is blurred there.

#include "depth_of_field.glsl"

uniform sampler2D source, tile_map;
uniform bool is_near;

void main() {
    float own = floor(textureLod(source, uv, 0.0).a) / 16.0;
    // What is behind may not spread over something sharper, so the far layer looks no further.
    float largest = is_near ? texelFetch(tile_map, ivec2(gl_FragCoord.xy) / 8, 0).r : own;
    float limit = radius_of(largest), reach = largest == 0.0 ? 0.0 : floor(reach_of(largest));
    // Under the foreground, whatever is around stands in for what it hides.
    bool is_hidden = !is_near && own < 0.0;
    vec2 offset = vec2(-reach), texel_uv = 1.0 / vec2(textureSize(source, 0));
    color = vec4(0.0);
    do {
        vec4 tap = textureLod(source, uv + offset * texel_uv, 0.0);
        float circle = floor(tap.a) / 16.0, coverage = 2.0 * fract(tap.a), away = length(offset);
        float radius = is_hidden ? limit : min(radius_of(circle), limit);
        // A soft rim, or a bright disc would show the grid. It adds a little to the area.
        float rim = 0.44 + 0.12 * radius;
        float weight = smoothstep(-rim, rim, radius - away) / (3.14 * radius * radius + 0.22);
        // A sharp surface counts in full there, but only from close by.
        if (is_hidden && abs(circle) < 1.0)
            weight = 1.0 / max(coverage, SHARP_SHARE) / (1.0 + away * away * away * away);
        color += vec4(tap.rgb, 1.0) * weight * (coverage + (is_near ? 0.0 : 1e-7));
        if (++offset.x > reach) offset = vec2(-reach, offset.y + 1.0);
    } while (offset.y <= reach);
    color /= is_near ? max(color.a, 1.0) : color.a / (blurred_share(own) + 0.002);
}
