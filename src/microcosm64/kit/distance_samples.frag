// Lists for meshing a distance function, four floats to a texel: first the distances at a grid's
// points, and then the vertices that were found among those, moved onto the surface.

#include "distance_field.glsl"

uniform vec3 mc_half_size;
uniform ivec3 mc_grid;
uniform float mc_cell;
uniform bool mc_has_vertices;
uniform sampler2D mc_vertices;

out vec4 mc_floats;

vec3 mc_grid_point(vec3 cells) {
    return (cells - 0.5 * vec3(mc_grid - 1)) * mc_cell;
}

void main() {
    const int WIDTH = 2048;
    ivec2 texel = ivec2(gl_FragCoord.xy);
    mc_floats = vec4(0.0);
    if (mc_has_vertices) {
        vec3 start = mc_grid_point(texelFetch(mc_vertices, ivec2(texel.x & -2, texel.y), 0).xyz), p = start;
        vec4 slope;
        // Newton's method, kept near the vertex's own cell so that no triangle turns over.
        for (float n = 0.0; n < 3.0; n++) {
            slope = mc_distance_slope(p, mc_half_size, 0.1 * mc_cell);
            p -= slope.xyz * slope.w / (dot(slope.xyz, slope.xyz) + 1e-20);
            p = clamp(p, start - 0.5 * mc_cell, start + 0.5 * mc_cell);
        }
        // A wider reach keeps detail that is finer than the mesh out of its normals.
        vec3 outward = normalize(mc_distance_slope(p, mc_half_size, 0.5 * mc_cell).xyz);
        mc_floats = texel.x % 2 == 0 ? vec4(p, outward.x) : vec4(outward.yz, 0.0, 0.0);
    } else {
        for (int n = 0; n < 4; n++) {
            int point = 4 * (texel.x + WIDTH * texel.y) + n, row = point / mc_grid.x;
            vec3 p = mc_grid_point(vec3(point % mc_grid.x, row % mc_grid.y, row / mc_grid.y));
            mc_floats = vec4(mc_floats.yzw, mc_bounded_distance(p, mc_half_size));
        }
    }
}
