// Signed distances to shapes at the origin, negative inside. They follow Inigo Quilez's articles.

float sphere_distance(vec3 p, float radius) {
    return length(p) - radius;
}

float box_distance(vec3 p, vec3 half_size) {
    vec3 beyond = abs(p) - half_size;
    return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

// A ring that lies in XZ.
float torus_distance(vec3 p, float radius, float tube) {
    return length(vec2(length(p.xz) - radius, p.y)) - tube;
}

float cylinder_distance(vec3 p, float radius, float height) {
    vec2 beyond = vec2(length(p.xz) - radius, abs(p.y) - 0.5 * height);
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

float capsule_distance(vec3 p, vec3 start, vec3 end, float radius) {
    vec3 axis = end - start;
    float along = clamp(dot(p - start, axis) / max(dot(axis, axis), 1e-12), 0.0, 1.0);
    return distance(p, start + axis * along) - radius;
}

// Two shapes, melted together wherever they are within `reach` of each other.
float smooth_union(float a, float b, float reach) {
    float overlap = max(reach - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / max(4.0 * reach, 1e-12);
}
