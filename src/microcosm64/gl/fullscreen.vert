// One triangle that covers the viewport, with no vertex data. Two would meet in a diagonal,
// along which the GPU shades its 2x2 quads twice.

uniform vec2 mc_jitter_uv;

out vec2 uv;  // (0, 0) at the bottom left, (1, 1) at the top right

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    uv = corner + mc_jitter_uv;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
