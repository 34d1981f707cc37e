// A leaf of unit length that leaves the ground along y and arches over towards z: a fern's frond, a
// blade of kelp or a palm's. The later of its `FRONDS` shapes arch further. A copy's `data` is its
// number of leaflets, 0 for a whole leaf or under 0 for a tangle of leaves, and how far it sways.

const int FRONDS = 8;

void shape(inout Vertex v) {
    float across = v.position.x, along = v.uv.y, start = 0.13 * float(v.copy),
        bend = 1.0 + start * 0.5;
    float width = sin(PI * (0.02 + 0.97 * pow(along, 0.8)));
    v.position = vec3(across * width, sin(start + bend * along) - sin(start),
        cos(start) - cos(start + bend * along)) / vec3(1.0, bend, bend)
        - Y * abs(across) * width * 0.12;
}

void animate(inout Vertex v, Copy c, float t) {
    v.position.xz += c.data.y * v.uv.y * sin(t * vec2(0.9, 1.3) - v.uv.y * 6.0 + c.position.zx * 0.6
        + c.data.z);
}

void surface(inout Surface s) {
    float across = abs(s.uv.x * 2.0 - 1.0), rib = ramp(0.06, 0.02, across);
    float leaflet = abs(fract(s.uv.y * max(copy_data.x, 9.0) - across * 2.2 + step(0.5, s.uv.x)
        * 0.4) - 0.5);
    s.color *= (0.35 + s.uv.y) * (1.0 + rib - leaflet);
    s.bump = 0.004 * leaflet;
    s.translucency = 0.5;
    s.roughness = 0.5;
    s.ambient_occlusion = 0.3 + 0.7 * s.uv.y;
    if (copy_data.x < 0.0)
        s.alpha = 0.3 + tile(s.uv * vec2(0.09, -copy_data.x) + copy_data.z).a + 0.3 * rib
            - 0.8 * across * across;
    if (copy_data.x > 0.0)
        s.alpha = max(rib, step(leaflet, 0.42 * sin(PI * (0.08 + 0.92 * power(across, 0.7))))
            * step(0.1, s.uv.y));
}

// Turns a copy to its place in a rosette, and makes it that wide.
void rosette(inout Copy c, float width) {
    vec4 luck = random4(c.index, 7);
    c.axes = rotation(Y, float(c.index) * 2.4) * rotation(Z, luck.x * 0.6 - 0.3);
    c.axes[0] *= width;
    c.scale *= 0.7 + 0.6 * luck.y;
    c.data.z = luck.z * 2.0;
}
