// Signed distances from a point `p` to a shape, negative inside it. `p` is in the shape's own
// space, and all lengths and results are in the units of `p`. They follow Inigo Quilez's articles.

// The distance to a sphere that is centred on the origin.
float sphere_distance(vec3 p, float radius) {
    return length(p) - radius;
}

// The distance to a box that reaches from -`half_size` to `half_size`.
float box_distance(vec3 p, vec3 half_size) {
    vec3 beyond = abs(p) - half_size;
    return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

// The distance to a ring that lies in the XZ plane, round the origin. `radius` reaches to the
// middle of the tube, and `tube` is the tube's own radius.
float torus_distance(vec3 p, float radius, float tube) {
    return length(vec2(length(p.xz) - radius, p.y)) - tube;
}

// The distance to a capped cylinder along Y, centred on the origin. `height` is its whole height.
float cylinder_distance(vec3 p, float radius, float height) {
    vec2 beyond = vec2(length(p.xz) - radius, abs(p.y) - 0.5 * height);
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

// The distance to a capsule: all that is within `radius` of the line from `start` to `end`.
float capsule_distance(vec3 p, vec3 start, vec3 end, float radius) {
    vec3 axis = end - start;
    float along = clamp(dot(p - start, axis) / max(dot(axis, axis), 1e-12), 0.0, 1.0);
    return distance(p, start + axis * along) - radius;
}

// The union of two shapes, from their distances `a` and `b`. It blends them wherever those differ
// by less than `reach`.
float smooth_union(float a, float b, float reach) {
    float overlap = max(reach - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / max(4.0 * reach, 1e-12);
}
