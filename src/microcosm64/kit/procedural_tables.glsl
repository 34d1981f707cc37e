// What the passes of a procedural mesh share. A table is a texture of planes, one above another,
// each of which has one texel for each item.

#include <procedural.glsl>

// For each vertex of each variant, the position and data of each corner of a tiny triangle, whose
// first corner is the vertex. The normal is that triangle's, wherever `animate` takes it.
const int MC_SHAPE_PLANES = 6;
// For each copy, its bounding sphere, and then its fields in this frame and in the last.
const int MC_COPY_FIELDS = 6, MC_COPY_PLANES = 13;
// The size of that triangle, in uv or as a share of a mesh's radius. It fits in any grid's cell.
const float MC_NUDGE = 1.0 / 1024.0;

vec4 mc_fetch(sampler2D table, int planes, int plane, int item) {
    ivec2 size = textureSize(table, 0);
    // A table that has several rows to a plane is 2048 wide.
    return texelFetch(table, ivec2(item & 2047, (item >> 11) + plane * (size.y / planes)), 0);
}

// The item and the plane of a texel, in a table that has that many rows to a plane.
ivec2 mc_item_and_plane(vec2 texel, int rows) {
    ivec2 at = ivec2(texel);
    return ivec2(at.x + (at.y % rows << 11), at.y / rows);
}

// From a grid's vertex to a corner of its triangle, which lies inside the grid. The other two
// corners have the same v, so it has an area even where a whole row meets in a point.
vec2 mc_nudge_uv(vec2 uv, int corner) {
    return vec2(corner == 1, corner > 0) * (1.0 - 2.0 * step(1.0, uv)) * MC_NUDGE;
}

// 1 if that triangle winds as the grid does, or else -1.
float mc_nudge_winding(vec2 uv) {
#ifdef MC_GRID
    return (uv.x < 1.0) == (uv.y < 1.0) ? 1.0 : -1.0;
#else
    return 1.0;
#endif
}
