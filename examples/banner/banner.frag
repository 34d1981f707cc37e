#include <material.glsl>

uniform sampler2D lettering;

in vec2 uv;

void main() {
    finish(lit(mix(vec3(0.42, 0.012, 0.02), vec3(0.85, 0.6, 0.2), texture(lettering, uv).r)));
}
