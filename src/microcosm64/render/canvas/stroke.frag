#include "outline.glsl"

in vec2 point;
flat in vec3 span;
flat in vec4 fill;

out vec4 color;

void main() {
    float pixel = sqrt(abs(determinant(mat2(dFdx(point), dFdy(point)))));
    color = fill;
    color.a *= mc_stroke_coverage(mc_pen_radius / pixel, mc_outline_distance(span.xy, point) / pixel);
}
