// Every direction, by longitude and latitude.
#pragma microcosm channel0 cube_a

void mainImage(out vec4 color, in vec2 pixel) {
    vec2 angle = radians(vec2(360.0, 180.0)) * (pixel / iResolution.xy - 0.5);
    color = texture(iChannel0, vec3(cos(angle.y) * vec2(cos(angle.x), sin(angle.x)), sin(angle.y)));
}
