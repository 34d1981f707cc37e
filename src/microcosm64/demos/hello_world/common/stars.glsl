// Scene 1's last light and Scene 2's first, which is the sun. `ray` is in axes that face it.
vec3 star(vec3 ray) {
    float off = distance(ray, Z);
    return vec3(1.0, 0.88, 0.75) * (60.0 * ramp(0.008, 0.005, off) + 0.00018 / (off * off + 2e-5))
        + vec3(1.0, 0.6, 0.3)
        * exp(-off * (45.0 + 8.0 * billows(normalize(ray * (X + Y) + 1e-6) * 3.0, 3)));
}

vec3 stars(vec3 ray) {
    vec3 cell = ray * 130.0;
    vec4 luck = random4(int(dot(floor(cell), vec3(1.0, 251.0, 63001.0))), 0);
    // The galaxy's band is warm along its middle, where a lane of dust splits it.
    float across = dot(ray, vec3(2.4, -5.0, -0.9)) + 0.3 * billows(ray * 3.0, 7);
    float band = exp(-across * across);
    return mix(vec3(0.5, 0.7, 1.0), vec3(1.0, 0.7, 0.5), luck.y) * (0.05 + pow(luck.z, 30.0) * 2.0)
        * step(0.8 - band, luck.x) * ramp(0.2, 0.05, length(fract(cell) - 0.35 - 0.3 * luck.wzy))
        + mix(vec3(0.008, 0.014, 0.06), vec3(0.07, 0.045, 0.07), band * band) * (band + 0.1)
        * (1.1 - exp(-across * across * 9.0)) * exp(0.6 * billows(ray * 13.0, 6));
}
