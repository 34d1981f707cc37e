// A quad round each shape of a drawing.

#include "table.glsl"
#include "placing.glsl"

uniform float mc_reach, mc_opacity;

out vec2 point;  // in the shape's own space
flat out vec3 span;  // and its opacity
flat out vec4 fill;

void main() {
    int record = gl_VertexID / 6 * MC_RECORD_TEXELS;
    vec4 box = mc_texel(record), turn = mc_texel(record + 4);
    vec2 pixels = length(mc_placing.zw) * vec2(length(turn.xy), length(turn.zw));
    vec2 margin = mc_pen_radius + mc_reach + 1.0 / (pixels + 1e-9);
    point = mix(box.xy - margin, box.zw + margin, mc_corner());
    span = mc_texel(record + 1).xyz;
    span.z *= mc_opacity;
    fill = mc_texel(record + 2);
    fill.a *= span.z;
    mc_place(mc_texel(record + 3).xy + mat2(turn) * point);
}
