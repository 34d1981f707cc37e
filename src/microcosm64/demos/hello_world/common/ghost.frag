#include "fragment.glsl"

out vec4 color;

void main() {
    take_and_paint();
    color = vec4(hazed(glow) - hazed(vec3(0.0)), 0.0);
}
