// From a drawing's units to the output, for quads of six vertices each.

uniform vec4 mc_placing;  // in pixels: where the origin lands, and a unit along x
uniform vec2 mc_area;  // the viewport's size

// Which corner of its quad this vertex is, from (0, 0) to (1, 1).
vec2 mc_corner() {
    int corner = gl_VertexID % 3 + gl_VertexID / 3 % 2;
    return vec2(corner % 2, corner / 2);
}

void mc_place(vec2 point) {
    vec2 pixel = mc_placing.xy + mat2(mc_placing.zw, -mc_placing.w, mc_placing.z) * point;
    gl_Position = vec4(pixel / mc_area * 2.0 - 1.0, 0.0, 1.0);
}
