// Fills the table of still shapes. It goes after a procedural mesh's file.

#include "procedural_tables.glsl"

// In three planes: the position, normal and uv that each vertex starts with.
uniform sampler2D mc_vertices;
uniform int mc_rows, mc_vertex_count, mc_last_variant;
uniform float mc_mesh_radius;

out vec4 mc_texel;

void main() {
    ivec2 at = mc_item_and_plane(gl_FragCoord.xy, mc_rows);
    int id = at.x % mc_vertex_count, corner = at.y / 2;
    vec3 n = mc_fetch(mc_vertices, 3, 1, id).xyz;
    Vertex v = Vertex(0, 0, mc_fetch(mc_vertices, 3, 2, id).xy, mc_fetch(mc_vertices, 3, 0, id).xyz, n, vec4(0.0));
#ifdef MC_GRID
    v.uv += mc_nudge_uv(v.uv, corner);
    v.position.xy = v.uv - 0.5;
#else
    vec3 across = normalize(cross(n, abs(n.x) < 0.7 ? vec3(1, 0, 0) : vec3(0, 1, 0)) + 1e-20);
    if (corner > 0) v.position += (corner == 1 ? across : cross(n, across)) * MC_NUDGE * mc_mesh_radius;
#endif
#ifdef MC_SHAPE
    // The driver drops this uniform if the shape is the same for every copy, and Python sees that.
    v.copy = min(at.x / mc_vertex_count, mc_last_variant);
    shape(v);
#endif
    mc_texel = at.y % 2 == 0 ? vec4(v.position, 0.0) : v.data;
}
