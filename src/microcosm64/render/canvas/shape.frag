// A shape's own colour, by how much of the pixel it covers.

#include "outline.glsl"

in vec2 point;
flat in vec3 span;
flat in vec4 fill;

out vec4 color;

void main() {
    color = fill;
#if MC_STROKED
    float pixel = sqrt(abs(determinant(mat2(dFdx(point), dFdy(point)))));
    color.a *= mc_stroke_coverage(mc_pen_radius / pixel, mc_outline_distance(span.xy, point) / pixel);
#else
    color.a *= mc_fill_coverage(span.xy, point, inverse(mat2(dFdx(point), dFdy(point))));
#endif
}
