// Reads the grid that irradiance_grid.py bakes.

#include "common.glsl"
#include "octahedral.glsl"

uniform vec3 mc_grid_low, mc_grid_cell;
uniform ivec3 mc_grid_counts;
uniform sampler2D mc_grid_irradiance;
// The mean distance to what a probe sees, in cell diagonals; its standard deviation; and whether
// the probe stands in the open.
uniform sampler2D mc_grid_distances;

const int MC_GRID_COLUMNS = 32;
const float MC_IRRADIANCE_PX = 9.0, MC_DISTANCE_PX = 17.0;

vec4 mc_grid_texel(sampler2D atlas, float side, int probe, vec2 place) {
    vec2 corner = vec2(probe % MC_GRID_COLUMNS, probe / MC_GRID_COLUMNS) * side;
    return mc_octahedral_texel(atlas, corner, side, place);
}

// The diffuse light at `p` on the side `n`, premultiplied by how far inside the grid `p` is.
vec4 mc_grid_at(vec3 p, vec3 n) {
    // Lifted off its surface, on which the test of distance would be a toss-up.
    vec3 lifted = (p + n * 0.2 * min(mc_grid_cell.x, min(mc_grid_cell.y, mc_grid_cell.z)) - mc_grid_low)
        / mc_grid_cell - 0.5;
    vec3 last = vec3(mc_grid_counts - 1), within = clamp(lifted, vec3(0.0), last);
    vec2 facing = mc_octahedral(n);
    vec4 sum = vec4(0.0, 0.0, 0.0, 1e-30);
    for (int corner = 0; corner < 8; corner++) {
        vec3 side = vec3(corner & 1, corner >> 1 & 1, corner >> 2), cell = min(floor(within) + side, last);
        int probe = int(cell.x) + mc_grid_counts.x * (int(cell.y) + mc_grid_counts.y * int(cell.z));
        vec3 from_probe = (lifted - cell) * mc_grid_cell + 1e-9;
        vec3 seen = mc_grid_texel(mc_grid_distances, MC_DISTANCE_PX, probe, mc_octahedral(from_probe)).xyz;
        // Chebyshev's bound on the chance that the probe sees this far. It is what stops leaks.
        float beyond = max(length(from_probe) / length(mc_grid_cell) - seen.x, 0.0) / (seen.y + 1e-3);
        float visible = 1.0 / (1.0 + beyond * beyond);
        // One that is behind the surface may be in the next room.
        float in_front = smoothstep(-0.1, 0.1,
            dot(n, normalize(mc_grid_low + (cell + 0.5) * mc_grid_cell - p + 1e-9)));
        vec3 shares = max(1.0 - abs(fract(within) - side), 1e-3);
        float weight = shares.x * shares.y * shares.z
            * (visible * visible * visible * visible * (in_front + 1e-4) * seen.z + 1e-12);
        sum += vec4(mc_grid_texel(mc_grid_irradiance, MC_IRRADIANCE_PX, probe, facing).rgb, 1.0) * weight;
    }
    return sum / sum.a * (1.0 - smoothstep(1.0, 1.7, distance(lifted, within)));
}
