// Scene 1's last light and Scene 2's first. `p` is the tangent of the angle from its centre.
vec3 star(vec2 p) {
    float r = length(p);
    return vec3(1.0, 0.85, 0.7) * (40.0 * ramp(0.007, 0.004, r) + 0.00012 / (r * r + 5e-5))
        + vec3(0.3, 0.5, 1.0)
        * (exp(-abs(p.y) * 700.0 - r * 30.0) + exp(-abs(p.x) * 700.0 - r * 40.0));
}

vec3 stars(vec3 ray) {
    vec3 cell = ray * 110.0;
    vec4 luck = dice(int(dot(floor(cell), vec3(1.0, 251.0, 63001.0))));
    float dust = clouds(ray * 5.0 + 3.0);
    return mix(vec3(0.5, 0.7, 1.0), vec3(1.0, 0.7, 0.5), luck.y) * (0.05 + pow(luck.z, 12.0) * 3.0)
        * step(0.8, luck.x) * ramp(0.2, 0.05, length(fract(cell) - 0.35 - 0.3 * luck.wzy))
        + mix(vec3(0.02, 0.004, 0.03), vec3(0.002, 0.012, 0.03), grain(ray * 3.0)) * dust * dust
        * dust * 2.0;
}
