// Turns a point of a sculpture about a joint.
vec3 pitched(vec3 p, vec3 joint, float angle) {
    p -= joint;
    p.yz *= turn(angle);
    return p + joint;
}

// Paints a creature's eye, on both sides.
void eye(vec3 centre, float radius, vec3 iris, float shine) {
    float off = length(vec3(abs(detail.x), detail.yz) - centre) / radius;
    float within = ramp(1.1, 1.0, off);
    albedo = mix(albedo * (0.3 + 0.7 * ramp(1.0, 1.7, off)), iris * ramp(0.5, 0.6, off), within);
    glow += albedo * within * shine;
    roughness = mix(roughness, 0.1, within);
    relief *= 1.0 - within;
}
