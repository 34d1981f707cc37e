void mainCubemap(out vec4 color, in vec2 pixel, in vec3 origin, in vec3 direction) {
    color = vec4(0.5 + 0.5 * direction, 1.0);
}
