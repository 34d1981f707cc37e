#pragma microcosm channel0 buffer_a

void mainImage(out vec4 color, in vec2 pixel) {
    color = texelFetch(iChannel0, ivec2(pixel), 0);
    color.b = (color.b - 1.0) * 4096.0;  // a sixteenth for each frame
}
