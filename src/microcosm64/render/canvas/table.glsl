// A drawing, as `Drawing._table` lays it out. Each shape has a record of five texels:
//   0  its bounds: left, bottom, right and top
//   1  the first texel of its curves, the one after their last, and its opacity
//   2  its colour
//   3  its origin in the drawing
//   4  the matrix that turns and scales it about that
// A curve is two texels: its start and control point, and then its end.

uniform sampler2D mc_outlines;
uniform float mc_pen_radius;  // if not 0, the curves are the middles of strokes

const int MC_TABLE_WIDTH = 1024, MC_RECORD_TEXELS = 5;

vec4 mc_texel(int index) {
    return texelFetch(mc_outlines, ivec2(index % MC_TABLE_WIDTH, index / MC_TABLE_WIDTH), 0);
}
