// Draws one level of detail of a procedural mesh. It goes after that mesh's file.

#include <prop.glsl>
#include "procedural_tables.glsl"

// The copy's index, and how far it has morphed towards the next level.
layout(location = 12) in vec2 mc_listed;

uniform sampler2D mc_shapes, mc_copies;
uniform int mc_vertex_count, mc_variants;
uniform vec2 mc_times;  // of this frame, and of the last

Copy mc_placed(int first_plane) {
    int index = int(mc_listed.x);
#define MC_FIELD(n) mc_fetch(mc_copies, MC_COPY_PLANES, first_plane + n, index)
    vec4 x = MC_FIELD(0), y = MC_FIELD(1), z = MC_FIELD(2), size = MC_FIELD(3);
    return Copy(index, vec3(x.w, y.w, z.w), mat3(x.xyz, y.xyz, z.xyz), size.x, size.y, MC_FIELD(4), MC_FIELD(5));
}

// One plane of the still shape, between a vertex of this level and one of the next.
vec4 mc_morphed(int plane, float id, float next_id) {
    int first = int(mc_listed.x) % mc_variants * mc_vertex_count;
    return mix(mc_fetch(mc_shapes, MC_SHAPE_PLANES, plane, first + int(id)),
        mc_fetch(mc_shapes, MC_SHAPE_PLANES, plane, first + int(next_id)), mc_listed.y);
}

// A corner of the still shape's tiny triangle. The attributes are as `Level` in
// procedural_levels.py lists them.
Vertex mc_still(int corner) {
    vec2 uv = mix(vertex_uv, vertex_normal.yz, mc_listed.y);
    vec3 p = mc_morphed(2 * corner, vertex_position.x, vertex_position.z).xyz;
#ifdef MC_GRID
    uv += mc_nudge_uv(vertex_uv, corner);
#else
    p += (mc_morphed(0, vertex_position.y, vertex_normal.x) - mc_morphed(0, vertex_position.x, vertex_position.z)).xyz;
#endif
    return Vertex(int(mc_listed.x), 0, uv, p, vec3(0.0), mc_morphed(2 * corner + 1, vertex_position.x, vertex_position.z));
}

Vertex mc_animated(Vertex v, Copy c, float t) {
#if defined MC_ANIMATE && defined MC_SCULPTED
    Vertex other = v;
    float weight = v.uv.y;
    v.bone = int(vertex_uv.x) & 31;
    other.bone = int(vertex_uv.x) >> 5 & 31;
    animate(v, c, t);
    animate(other, c, t);
    v.position = mix(v.position, other.position, weight);
    v.data = mix(v.data, other.data, weight);
#elif defined MC_ANIMATE
    animate(v, c, t);
#endif
    return v;
}

vec3 mc_normal(Vertex a, Vertex b, Vertex c) {
    vec3 n = cross((b.position - a.position) / MC_NUDGE, (c.position - a.position) / MC_NUDGE);
    return normalize(n * mc_nudge_winding(vertex_uv) + 1e-18);
}

void main() {
    Vertex still = mc_still(0), second = mc_still(1), third = mc_still(2);
    still.normal = second.normal = third.normal = mc_normal(still, second, third);
    Copy now = mc_placed(1), before = mc_placed(1 + MC_COPY_FIELDS);
    Vertex v = mc_animated(still, now, mc_times.x);
    vec3 n = mc_normal(v, mc_animated(second, now, mc_times.x), mc_animated(third, now, mc_times.x));
    mat3 axes = now.axes * now.scale;
    place(now.position + axes * v.position,
        before.position + before.axes * mc_animated(still, before, mc_times.y).position * before.scale,
        transform_normal(mat4(axes), n));
    tint = now.color;
    vertex_data = v.data;
    copy_data = now.data;
#ifdef MC_SHADE
    mc_local_scale *= vec3(length(axes[0]), length(axes[1]), length(axes[2]));
    mc_local_position = still.position;
    mc_local_normal = still.normal;
    mc_uv = v.uv;
    mc_copy = now.index;
#endif
}
