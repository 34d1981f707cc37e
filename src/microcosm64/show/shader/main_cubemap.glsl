// Goes after a mainCubemap shader.

uniform mat3 mc_face;  // its right, its up, and its middle

void main() {
    vec4 mc_color = vec4(0.0, 0.0, 0.0, 1.0);
    vec3 mc_ray = mc_face * vec3(vec2(gl_FragCoord) / vec2(iResolution) * 2.0 - 1.0, 1.0);
    mainCubemap(mc_color, vec2(gl_FragCoord), vec3(0.0), normalize(mc_ray));
    mc_output = mc_color;
}
