// Sphere tracing (Hart, 1996) inside a distance field's box. This is part of <material.glsl>.

#include "distance_field.glsl"

flat in vec3 mc_half_size;
flat in mat3 mc_to_local, mc_to_before;

bool mc_is_hit;
vec3 mc_hit_normal;  // in the shape's own space

// Moves `s` from the box's far side to the first point of the shape that the ray meets.
void mc_march(inout Surface s) {
    const float MOST_STEPS = 160.0;
    // As shares of the box: near enough to stop at, and near enough for a ray that ran out of steps.
    const float TOUCHING = 1e-4, GRAZING = 1e-2;
    float size = length(mc_half_size);
    vec3 back = mc_to_local * s.view;
    float scale = length(back);
    back /= scale;
    // `left` is the way still to go to the far side, in the shape's units. The ray starts just
    // outside the box, or at the near plane if that is in the box.
    vec3 walls = (mc_half_size - sign(back) * s.local_position) / (abs(back) + 1e-12);
    float left = min(walls.x, min(walls.y, walls.z)) + GRAZING * size;
    vec4 clip = view_projection * vec4(s.position, 1.0), clip_step = view_projection * vec4(s.view / scale, 0.0);
    if (clip_step.z + clip_step.w < 0.0) left = min(left, -(clip.z + clip.w) / (clip_step.z + clip_step.w));
    if (!gl_FrontFacing) left = -1.0;  // a two-sided draw has the near side too
    float gap = size, side = 0.0;
    for (float n = 0.0; n < MOST_STEPS && left > 0.0 && abs(gap) > TOUCHING * size; n++) {
        gap = mc_bounded_distance(s.local_position + back * left, mc_half_size);
        if (n == 0.0) side = gap < 0.0 ? -1.0 : 1.0;  // from inside the shape, its wall is seen
        left -= gap * side;
    }
    clip += clip_step * left;
    mc_is_hit = left > 2.0 * TOUCHING * size && abs(gap) < GRAZING * size && clip.z < clip.w;
    gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;
    s.position += s.view * left / scale;
    s.local_position += back * left;
    mc_hit_normal = mc_distance_slope(s.local_position, mc_half_size, 10.0 * TOUCHING * size).xyz;
    s.normal = s.geometric_normal = normalize(mc_hit_normal * mc_to_local) * (side < 0.0 ? -1.0 : 1.0);
    s.uv = s.local_position.xy / mc_half_size.xy * 0.5 + 0.5;
}
