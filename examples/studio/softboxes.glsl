// A photographer's studio: a large soft light from above left, and two strips from behind.

float softbox(vec3 ray, vec3 towards, vec2 half_size) {
    vec3 ahead = normalize(towards), side = normalize(cross(ahead, vec3(0.0, 1.0, 0.0)));
    vec2 p = abs(vec2(dot(ray, side), dot(ray, cross(side, ahead)))) / max(dot(ray, ahead), 1e-3);
    vec2 inside = 1.0 - smoothstep(0.85 * half_size, half_size, p);
    return inside.x * inside.y;
}

vec3 environment(vec3 ray) {
    return vec3(0.02, 0.025, 0.035) * (1.2 + ray.y)
        + vec3(5.0, 4.6, 4.0) * softbox(ray, vec3(-0.7, 0.8, 0.5), vec2(0.5, 0.35))
        + vec3(1.0, 4.0, 8.0) * softbox(ray, vec3(1.0, 0.25, -0.5), vec2(0.1, 0.7))
        + vec3(8.0, 2.0, 0.6) * softbox(ray, vec3(-1.0, 0.2, -0.7), vec2(0.08, 0.6));
}
