#include "outline.glsl"

in vec2 point;
flat in vec3 span;
flat in vec4 fill;

out vec4 color;

void main() {
    color = fill;
    color.a *= mc_fill_coverage(span.xy, point, inverse(mat2(dFdx(point), dFdy(point))));
}
