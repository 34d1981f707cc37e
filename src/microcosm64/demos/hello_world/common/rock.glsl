// Weathered stone in layers. Every eighth copy is an arch, and the others are stacks.

const int ROCK_SHAPES = 8;

// Its w is how far it stands out there.
vec4 rock_point(int variant, vec2 uv) {
    float v = uv.y, radius = sqrt(1.001 - pow(v, 5.0)) * (1.4 - 1.5 * v + 0.9 * v * v);
    vec3 outward = lathe(uv.x, 1.0, 0.0), p = Y * (4.1 * sin(v * 1.3) - 0.5);
    if (variant < 1) {
        mat3 round_the_arch = rotation(Z, (0.1 - 1.2 * v) * PI);
        outward = round_the_arch * outward;
        p = round_the_arch * X * vec3(-2.3, -2.5, 0.0);
        radius = 0.36 + 1.1 * pow(abs(2.0 * v - 1.1), 2.5);
    }
    p += outward * radius + float(variant) * 9.0;
    // Beds, and the joints that break them into blocks.
    float layer = p.y * 6.0 + 2.0 * billows(p * 0.3, 2), crags = billows(p * 0.6, 5);
    crags = 0.7 * crags + 0.25 * tanh(9.0 * billows(p * vec3(1.0, 0.3, 1.0) + 0.3 * sin(layer), 1));
    return vec4(p - float(variant) * 9.0 + outward * min(radius * 2.0, 1.0)
        * (0.035 * sin(layer * 2.0 + 2.0 * sin(layer * 0.43)) + 0.36 * crags), crags);
}

// Paints stone, with `growth` in patches on its upper sides. `p` is the place in the stone's grain.
void paint_rock(inout Surface s, vec3 p, vec3 growth) {
    vec4 stone = triplanar(p, s.normal);
    s.color = mix(vec3(0.33, 0.26, 0.22), growth, ramp(0.6, 0.8, 0.35 * s.normal.y + stone.b))
        * (0.1 + 1.3 * stone.r) * (0.5 + tile(p.yy * vec2(1.0, 0.3) + stone.b * 0.03).r);
    s.bump = 0.3 * stone.r;
    s.ior = 1.0;
    s.ambient_occlusion = ramp(-0.9, 0.3, vertex_data.x);
}
