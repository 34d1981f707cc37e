// Goes after a buffer's mainImage, whose alpha is kept.

void main() {
    vec4 mc_color = vec4(0.0, 0.0, 0.0, 1.0);
    mainImage(mc_color, vec2(gl_FragCoord));
    mc_output = mc_color;
}
