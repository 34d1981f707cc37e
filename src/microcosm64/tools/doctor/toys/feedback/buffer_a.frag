// Each frame moves the last one a pixel to the right, and adds what only a 32-bit float can keep.
#pragma microcosm channel0 buffer_a nearest repeat

void mainImage(out vec4 color, in vec2 pixel) {
    color = texture(iChannel0, (pixel - vec2(1.0, 0.0)) / iResolution.xy) + 1.0 / 65536.0;
    if (iFrame == 0) color += vec4(pixel / iResolution.xy, 1.0, 0.0);
}
