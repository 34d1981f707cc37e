// One quad, with a pixel to spare all round for soft edges.

#include "placing.glsl"

uniform vec4 mc_box;  // left, bottom, width and height

out vec2 uv;

void main() {
    vec2 margin = 1.0 / (length(mc_placing.zw) * mc_box.zw + 1e-9);
    uv = mix(-margin, 1.0 + margin, mc_corner());
    mc_place(mc_box.xy + mc_box.zw * uv);
}
