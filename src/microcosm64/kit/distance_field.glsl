// What marching and meshing share. It goes after the file that defines `shape_distance`.

// The shape, cut off by its box. A distance that is not a number counts as the box's own.
float mc_bounded_distance(vec3 p, vec3 half_size) {
    vec3 beyond = abs(p) - half_size;
    float own = shape_distance(p), bound = max(beyond.x, max(beyond.y, beyond.z));
    return own > bound ? own : bound;
}

// The gradient in xyz and the distance in w, from the corners of a tetrahedron `reach` across.
vec4 mc_distance_slope(vec3 p, vec3 half_size, float reach) {
    vec4 sum = vec4(1e-12, 0.0, 0.0, 0.0);
    for (float n = 0.0; n < 4.0; n++) {
        vec3 corner = mod(floor(vec3(n, n + 1.0, 2.0 * n) / 2.0), 2.0) - 0.5;
        sum += vec4(corner / reach, 0.25) * mc_bounded_distance(p + corner * reach, half_size);
    }
    return sum;
}
