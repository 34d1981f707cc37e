// What the probes saw, at half the size, with the light that the grid now holds bounced off it.

#include "grid_views.glsl"

// Albedo, and in alpha the normal, as `mc_finish` packs it.
uniform sampler2D seen_surface;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) * 2, tile = texel / strip_of(ivec2(1), FACE_PX);
    int probe = tile.x + tile.y * MC_GRID_COLUMNS;
    ivec3 counts = mc_grid_counts, cell = probe / ivec3(1, counts.x, counts.x * counts.y) % counts;
    vec3 eye = mc_grid_low + (vec3(cell) + 0.5) * mc_grid_cell;
    color = vec4(0.0);
    for (int tap = 0; tap < 4; tap++)
        color += texelFetch(seen_light, texel + ivec2(tap & 1, tap >> 1), 0) / 4.0;
    // Bounced light is smooth, so one of the four stands for them all.
    texel += (texel / 2) % 2;
    vec4 surface = texelFetch(seen_surface, texel, 0);
    float far = texelFetch(seen_light, texel, 0).a;
    vec3 p = eye + normalize(ray_through(texel - strip_of(tile, FACE_PX), FACE_PX)) * abs(far);
    vec3 n = mc_octahedral_ray(vec2(int(surface.a) % 32, int(surface.a) / 32) / 30.0);
    color.rgb += surface.rgb * mc_grid_at(p, n).rgb;
}
