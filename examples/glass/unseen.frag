#include <material.glsl>

void main() {
    discard;
}
