// Scatter as gather: each texel of a layer spreads its light evenly over its own circle. Every
// texel in reach is read, so a disc is flat and keeps all of its light. The near layer comes out
// premultiplied by its opacity, and the far one by how well it stands for what is blurred there.

#include "depth_of_field.glsl"

uniform sampler2D source;
uniform bool is_near;

// The lower resolution has already done some of the blur.
float radius_of(float circle) {
    return sqrt(max(circle * circle - 0.75, 0.25));
}

void main() {
    float own = floor(textureLod(source, uv, 0.0).a) / 16.0;
    // What is behind may not spread over something sharper, so the far layer looks no further.
    float limit = radius_of(is_near ? largest_circle : own), reach = floor(1.12 * limit + 0.3);
    // Under the foreground, whatever is around stands in for what it hides.
    float least = !is_near && own < 0.0 ? limit : 0.0;
    vec2 offset = vec2(-reach), texel_uv = 1.0 / vec2(textureSize(source, 0));
    color = vec4(0.0);
    do {
        vec4 tap = textureLod(source, uv + offset * texel_uv, 0.0);
        float radius = clamp(radius_of(floor(tap.a) / 16.0), least, limit);
        // A soft rim, or a bright disc would show the grid. It adds a little to the area.
        float rim = 0.44 + 0.12 * radius;
        color += vec4(tap.rgb, 1.0) * ((2.0 * fract(tap.a) + 1e-5 * least)
            * smoothstep(-rim, rim, radius - length(offset)) / (3.14 * radius * radius + 0.22));
        if (++offset.x > reach) offset = vec2(-reach, offset.y + 1.0);
    } while (offset.y <= reach);
    color /= is_near ? max(color.a, 1.0) : color.a / (blurred_share(own) + 0.002);
}
