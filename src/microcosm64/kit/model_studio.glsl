// What surrounds a model's turntable: a grey room, and softboxes for metal and varnish to show.

float softbox(vec3 ray, vec3 towards, vec2 half_size) {
    vec3 ahead = normalize(towards), side = normalize(cross(ahead, vec3(0.0, 1.0, 0.0)));
    vec2 p = abs(vec2(dot(ray, side), dot(ray, cross(side, ahead)))) / max(dot(ray, ahead), 1e-3);
    vec2 inside = 1.0 - smoothstep(0.7 * half_size, half_size, p);
    return inside.x * inside.y;
}

vec3 environment(vec3 ray) {
    const vec3 KEY = vec3(2.6, 2.5, 2.35), FILL = vec3(0.9, 0.95, 1.05), RIM = vec3(2.4);
    return vec3(mix(0.2, 0.3, smoothstep(-0.3, 0.6, ray.y)))
        + KEY * softbox(ray, vec3(-0.6, 0.9, 0.6), vec2(0.5, 0.4))
        + FILL * softbox(ray, vec3(1.0, 0.25, 0.6), vec2(0.4, 0.6))
        + RIM * softbox(ray, vec3(0.8, 0.5, -0.7), vec2(0.15, 0.6));
}
