// The toys, in six shapes. Each has two texels from the sim: its place and radius, and its
// velocity.

#include "../common/common.glsl"

const int SHAPES = 6, GLASS = 3;
const vec3 GOLD = vec3(1.0, 0.6, 0.2), MAGENTA = vec3(0.8, 0.02, 0.22),
    PEARL = vec3(0.85, 0.65, 0.6);

const float SEED_HEIGHT = 8.5;

uniform sampler2D bodies;
uniform float ahead_s;  // how far the sim's step is ahead of this frame
uniform float seed_size, toy_size;
uniform bool is_glass;  // the same bodies are drawn twice: some as glass, and the rest as they are

void placement(inout Copy c, float t) {
    vec4 body = texelFetch(bodies, ivec2(2 * c.index, 0), 0);
    c.position = body.xyz + texelFetch(bodies, ivec2(2 * c.index + 1, 0), 0).xyz
        * (t - clock - ahead_s);
    c.scale = (c.index < 1 ? seed_size : body.w * toy_size * (0.85
        + 0.05 * float(c.index % SHAPES))) * float(is_glass == (c.index % SHAPES == GLASS));
    // They all turn alike about the line to the seed, so that the formation keeps its symmetry.
    c.axes = rotation(Z, atan(c.position.y - SEED_HEIGHT, c.position.x + 1e-6) - 0.5 * PI)
        * rotation(Y,
        t * 0.7 + float(c.index % SHAPES));
}

void shape(inout Vertex v) {
    vec3 p = ball(v.uv), a = abs(p);
    float round_it = v.uv.x * TAU;
    vec2 spine = fract(v.uv * vec2(12.0, 8.0) + vec2(0.5 * floor(v.uv.y * 8.0), 0.0)) - 0.5;
    v.position = vec3[](p,
        rotation(X + Z, 0.955) * p * 0.75 / pow(dot(pow(a, vec3(9.0)), vec3(1.0)), 0.111),  // a die
        lathe(v.uv.x, 0.8 - 0.25 * cos(v.uv.y * TAU), -0.25 * sin(v.uv.y * TAU)).yzx,  // a ring
        // A star.
        (p * vec3(1.0, 0.4, 1.0) * (0.95 + 0.32 * cos(5.0 * round_it) * (1.0 - a.y * a.y))).yzx,
        p * (0.6 + 0.75 * power(1.0 - length(spine) * 2.0, 2.5)),  // an urchin
        lathe(v.uv.x, length(p.xz) * (0.1 + exp(-abs(p.y - 0.1) * 4.0)), p.y * 1.5)  // a top
        )[v.copy];
}

void surface(inout Surface s) {
    vec3 p = s.local_position;
    int kind = s.copy % SHAPES;
    // Each shape has its own inlay of gold: all of it, an urchin's tips or a top's band.
    float inlay = ramp(-0.02, 0.02, float[](-1.0, 1.0, 1.0, -1.0, length(p) - 0.75,
        sin(p.y * 9.0 + s.uv.x * TAU) * 0.2 - 0.08)[kind]);
    s.color = mix(kind < 1 ? PEARL : kind < 4 ? MAGENTA : PEARL * 0.5, GOLD, inlay);
    s.metallic = inlay;
    s.roughness = 0.16;
    s.clearcoat = 1.0;
    s.thin_film = kind == 5 ? (280.0 + 30.0 * p.y) * (1.0 - inlay) : 0.0;
    // The beat runs outwards through them as light.
    s.emission = s.color * (kind < 1 ? 0.4 : 0.0) * (0.5 + pulse);
    if (is_glass) {
        s.color = vec3(1.0, 0.35, 0.6);
        s.emission = MAGENTA * pow(grazing(s), 3.0);
        s.roughness = 0.05;
        s.thickness = 0.3;
    }
    if (s.copy < 1)  // the seed
        s.emission = vec3(3.0, 0.7, 0.2) * (0.6 + 4.0 * pow(grazing(s), 3.0)) + vec3(12.0, 7.0, 2.0)
            * exp(-9.0 * abs(billows(p * 1.2 + clock * 0.1, 4)));
}
