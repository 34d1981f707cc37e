#include <prop.glsl>

void main() {
    place(vertex_position, vertex_position, vertex_normal);
}
