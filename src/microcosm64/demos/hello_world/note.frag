in vec2 corner;
in vec3 tint;
out vec4 color;

void main() {
    color = vec4(tint * sin(3.1416 * corner.y) * (1.0 - 0.5 * corner.x), 1.0);
}
