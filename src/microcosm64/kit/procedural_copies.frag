// Fills the table of copies. It goes after a procedural mesh's file.

#include "procedural_tables.glsl"

// Each variant's bounding sphere.
uniform sampler2D mc_spheres;
uniform int mc_rows, mc_last_copy, mc_variants;
uniform vec2 mc_times;  // of this frame, and of the last

out vec4 mc_texel;

void main() {
    ivec2 at = mc_item_and_plane(gl_FragCoord.xy, mc_rows);
    int index = min(at.x, mc_last_copy), field = (at.y + MC_COPY_FIELDS - 1) % MC_COPY_FIELDS;
    vec4 sphere = mc_fetch(mc_spheres, 1, 0, index % mc_variants);
#ifdef MC_ANIMATE
    const float ROOM_TO_MOVE = 1.5;
    sphere.w *= ROOM_TO_MOVE;
#endif
    Copy c = Copy(index, vec3(0.0), mat3(1.0), 1.0, sphere.w, vec4(1.0, 1.0, 1.0, 0.0), vec4(0.0));
#ifdef MC_PLACEMENT
    placement(c, at.y > MC_COPY_FIELDS ? mc_times.y : mc_times.x);
#endif
    mc_texel = field == 0 ? vec4(c.axes[0], c.position.x)
        : field == 1 ? vec4(c.axes[1], c.position.y)
        : field == 2 ? vec4(c.axes[2], c.position.z)
        : field == 3 ? vec4(c.scale, c.radius, 0.0, 0.0)
        : field == 4 ? c.color : c.data;
    if (at.y == 0) {
        // Gershgorin's bound on the most that it stretches, which is exact if nothing is sheared.
        mat3 m = c.axes * c.scale, gram = transpose(m) * m;
        vec3 sums = abs(gram[0]) + abs(gram[1]) + abs(gram[2]);
        float radius = abs(c.radius) * sqrt(max(sums.x, max(sums.y, sums.z)));
        // The sign says whether it is mirrored.
        mc_texel = vec4(c.position + m * sphere.xyz, determinant(m) < 0.0 ? -radius : radius);
    }
}
