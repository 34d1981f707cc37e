// More signed distances, and ways to blend and repeat them. It includes `<distance.glsl>`, and keeps
// to its rules. A *bound* is never more than the true distance, so it is safe to march.

#include <distance.glsl>

// The distance to a plane that faces along the unit vector `facing`, `offset` from the origin.
float plane_distance(vec3 p, vec3 facing, float offset) {
    return dot(p, facing) - offset;
}

// The distance to a box that reaches to `half_size`, with edges of that `radius`.
float rounded_box_distance(vec3 p, vec3 half_size, float radius) {
    return box_distance(p, half_size - radius) - radius;
}

// The distance to the twelve edges of a box that reaches to `half_size`, as square bars.
float box_frame_distance(vec3 p, vec3 half_size, float thickness) {
    vec3 bar = vec3(0.5 * thickness), q = abs(p) - half_size + bar;
    return min(box_distance(vec3(p.x, q.yz), vec3(half_size.x, bar.yz)),
        min(box_distance(vec3(q.x, p.y, q.z), vec3(bar.x, half_size.y, bar.z)),
            box_distance(vec3(q.xy, p.z), vec3(bar.xy, half_size.z))));
}

// A bound for an ellipsoid with these `radii`.
float ellipsoid_distance(vec3 p, vec3 radii) {
    return (length(p / radii) - 1.0) * min(radii.x, min(radii.y, radii.z));
}

// The distance to a cone along Y with flat ends, centred on the origin. `height` is its whole
// height, and either radius may be 0.
float cone_distance(vec3 p, float bottom_radius, float top_radius, float height) {
    vec2 q = vec2(length(p.xz), p.y + 0.5 * height), slant = vec2(top_radius - bottom_radius, height);
    vec2 from_rim = q - vec2(bottom_radius, 0.0);
    float side = length(from_rim - slant * clamp(dot(from_rim, slant) / dot(slant, slant), 0.0, 1.0));
    float ends = min(length(vec2(max(from_rim.x, 0.0), q.y)),
        length(vec2(max(q.x - top_radius, 0.0), q.y - height)));
    bool is_inside = abs(p.y) < 0.5 * height && from_rim.x * slant.y < from_rim.y * slant.x;
    return min(side, ends) * (is_inside ? -1.0 : 1.0);
}

// The distance to a limb: two balls, and the cone that touches both.
float round_cone_distance(vec3 p, vec3 start, vec3 end, float start_radius, float end_radius) {
    float span = distance(start, end) + 1e-9;
    vec3 axis = (end - start) / span;
    float along = dot(p - start, axis), away = length(p - start - axis * along);
    // The nearest of the balls in between is further along by the tangent of the cone's slope.
    float sine = (end_radius - start_radius) / span;
    along = abs(sine) < 1.0 ? along + away * sine * inversesqrt(1.0 - sine * sine) : sine * span;
    float share = clamp(along / span, 0.0, 1.0);
    return distance(p, mix(start, end, share)) - mix(start_radius, end_radius, share);
}

// The distance to an arch in the XY plane: the part of a ring that is within `half_angle` radians
// of +Y, with round ends.
float arc_distance(vec3 p, float radius, float tube, float half_angle) {
    float angle = min(atan(abs(p.x) + 1e-20, p.y), half_angle);
    return distance(vec3(abs(p.x), p.yz), vec3(sin(angle), cos(angle), 0.0) * radius) - tube;
}

// A bound for an octahedron whose corners are on the axes, `radius` from the origin.
float octahedron_distance(vec3 p, float radius) {
    return (dot(abs(p), vec3(1.0)) - radius) * inversesqrt(3.0);
}

// A bound for a gyroid: a sheet, about `thickness` thick, that fills space and repeats every `period`.
float gyroid_distance(vec3 p, float period, float thickness) {
    float frequency = 6.2831853 / period;
    return abs(dot(sin(p * frequency), cos(p.yzx * frequency))) / (sqrt(3.0) * frequency) - 0.5 * thickness;
}

// Turns `p` about the origin into the nearest of `count` sectors, which is the one round +X. For a
// ring of copies about Y, write `p.xz = repeat_around(p.xz, 8.0)`.
vec2 repeat_around(vec2 p, float count) {
    float sector = 6.2831853 / count, angle = atan(p.y, p.x + 1e-20);
    angle -= sector * round(angle / sector);
    return length(p) * vec2(cos(angle), sin(angle));
}

// The distance in a plane to a regular polygon. `radius` reaches to the middle of a side, and one
// side faces +X.
float polygon_distance(vec2 p, float sides, float radius) {
    vec2 beyond = abs(repeat_around(p, sides)) - radius * vec2(1.0, tan(3.14159265 / sides));
    return beyond.x < 0.0 ? beyond.x : length(max(beyond, 0.0));
}

// The distance to a prism, from the distance `flat_distance` to its outline and the coordinate
// `along` its axis. It reaches half of `depth` each way.
float extruded_distance(float flat_distance, float along, float depth) {
    vec2 beyond = vec2(flat_distance, abs(along) - 0.5 * depth);
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

// A hollow shape, from the distance `solid` to a full one. Its wall is centred on that one's surface.
float shell_distance(float solid, float thickness) {
    return abs(solid) - 0.5 * thickness;
}

// What is in both `a` and `b`, with the edge rounded wherever they differ by less than `reach`.
float smooth_intersection(float a, float b, float reach) {
    return -smooth_union(-a, -b, reach);
}

// `a` with `b` carved out of it, and the edge rounded over `reach`.
float smooth_subtraction(float a, float b, float reach) {
    return -smooth_union(-a, b, reach);
}

// The union of `a` and `b`, with a flat fillet that reaches `reach` along each.
float chamfer_union(float a, float b, float reach) {
    return min(min(a, b), 0.5 * (a + b - reach));
}

// The share of `b` in `smooth_union(a, b, reach)`, from 0 to 1, by which to mix their colours.
float union_share(float a, float b, float reach) {
    return clamp(0.5 + 0.5 * (a - b) / max(reach, 1e-12), 0.0, 1.0);
}

// Which copy `p` is nearest to, in whole numbers, with one at the origin and one every `spacing`.
// Along an axis whose spacing is 0 there is only one.
vec3 repeat_cell(vec3 p, vec3 spacing) {
    return round(p / max(spacing, 1e-20)) * sign(spacing);
}

// `p` in the space of the nearest of endless copies. The shape must stay in its cell, and be
// symmetrical in it.
vec3 repeat_grid(vec3 p, vec3 spacing) {
    return p - spacing * repeat_cell(p, spacing);
}

// The same for `count` copies along each axis, centred on the origin.
vec3 repeat_grid(vec3 p, vec3 spacing, vec3 count) {
    p += 0.5 * (count - 1.0) * spacing;
    return p - spacing * clamp(repeat_cell(p, spacing), vec3(0.0), count - 1.0);
}

// Endless copies, each the mirror image of its neighbours, so any shape meets itself with no seam.
vec3 repeat_mirrored(vec3 p, vec3 spacing) {
    return repeat_grid(p, spacing) * (1.0 - 2.0 * mod(repeat_cell(p, spacing), 2.0));
}

// Stretches a shape by putting a straight piece into its middle, twice `half_length` long.
vec3 elongate(vec3 p, vec3 half_length) {
    return p - clamp(p, -half_length, half_length);
}

// Twists a shape about Y by `rate` radians for each unit. That stretches distances, so divide the
// result by `1.0 + abs(rate) * radius`, where the shape is within `radius` of the axis.
vec3 twist(vec3 p, float rate) {
    float c = cos(rate * p.y), s = sin(rate * p.y);
    return vec3(c * p.x - s * p.z, p.y, s * p.x + c * p.z);
}
