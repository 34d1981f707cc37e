// A march through a gyroid, so that the time goes on the shader.
void mainImage(out vec4 color, in vec2 pixel) {
    vec3 ray = normalize(vec3((pixel - 0.5 * iResolution.xy) / iResolution.y, 0.8));
    float t = 0.0;
    for (int steps = 0; steps < 12; steps++) {
        vec3 p = vec3(0.0, 1.0, iTime) + ray * t;
        t += 0.8 * (1.1 - dot(sin(p), cos(p.yzx)));
    }
    color = vec4(0.5 + 0.5 * cos(t * 0.4 + vec3(0.0, 1.0, 2.0)), 1.0);
}
