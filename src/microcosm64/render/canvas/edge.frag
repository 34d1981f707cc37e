// An outline or a glow. It is left out under the shape, which may be translucent.

#include "outline.glsl"

uniform vec4 edge_color;
uniform float mc_reach, softness;

in vec2 point;
flat in vec3 span;
flat in vec4 fill;

out vec4 color;

void main() {
    float away;
    vec2 covers = mc_coverages(span.xy, point, inverse(mat2(dFdx(point), dFdy(point))), mc_reach, away);
    float falloff = softness > 0.0 ? clamp((mc_reach - away) / softness, 0.0, 1.0) : 1.0;
    // The shape will hide a share of this in the pixels of its own edge, so make up for that.
    float ring = (covers.y - covers.x) / max(1.0 - covers.x * fill.a, 1e-6);
    color = edge_color;
    color.a *= span.z * min(ring, 1.0) * falloff * falloff * falloff;
}
