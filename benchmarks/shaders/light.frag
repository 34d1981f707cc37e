// So little work that the time goes on moving the pixels.
void mainImage(out vec4 color, in vec2 pixel) {
    vec2 uv = pixel / iResolution.xy;
    color = vec4(uv, 0.5 + 0.5 * sin(iTime + 6.0 * uv.x), 1.0);
}
