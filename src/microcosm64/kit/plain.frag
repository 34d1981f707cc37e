#include <material.glsl>

void main() {
    finish(lit(base_color * tint.rgb));
}
