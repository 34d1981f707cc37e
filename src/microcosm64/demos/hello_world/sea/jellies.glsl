// Moon jellies. The file draws their bells, and with `strands` above 0, all that trails from them.

#include "../common/common.glsl"

const int ORAL_ARMS = 4;

uniform vec4 jellies[64];  // each one's place and size
uniform int strands;
uniform float glow;

void placement(inout Copy c, float t) {
    int n = c.index / max(strands, 1);
    c.position = jellies[n].xyz;
    c.scale = jellies[n].w;
    c.radius = 6.0;
    c.data = random4(n, 0);
    c.axes = rotation(c.data.xyz - 0.5, 0.7);
    c.color.rgb = glow * 0.7 * mix(vec3(1.0), vec3(0.3, 1.5, 0.8), c.data.x * c.data.x)
        * min(c.scale + 0.2, 1.0);
}

void animate(inout Vertex v, Copy c, float t) {
    // The squeeze starts at the crown, and the rim and all that trails follow late.
    float beat = t * 2.2 + c.data.w * 9.0, down = 0.01 + (1.0 - v.uv.y) * 1.8, around = v.uv.x,
        trail = 0.0;
    int strand = c.index % max(strands, 1);
    vec4 luck = random4(c.index, 1);
    if (strands > 0) {
        down = strand < ORAL_ARMS ? 0.2 : 1.8;
        around = float(strand) * 0.382;
        trail = v.uv.y * (strand < ORAL_ARMS ? 3.5 : 2.5 + 4.0 * luck.x);
    }
    float squeeze = sin(beat - down * 1.2 - trail * 1.5), frill = ramp(1.1, 1.8, down);
    v.position = lathe(around, sin(down) * (1.0 + 0.13 * down * squeeze / (1.0 + trail))
        / (1.0 + 0.25 * trail),
        cos(down) * (0.5 + 0.4 * c.data.y - 0.1 * squeeze) - trail
            + 0.09 * frill * abs(sin(around * PI * 12.0)));
    v.position.xz += 0.3 * sqrt(trail + 1e-4) * sin(trail * vec2(1.3, 1.7) - t + c.data.xy * 9.0
        + luck.yz * 2.5) * min(trail, 1.0);
    v.data.x = float(strands > 0) + float(strands > 0 && strand < ORAL_ARMS);
    if (strands > 0)
        v.position += lathe(luck.x + (strand < ORAL_ARMS ? trail * 0.7 : 0.0), v.uv.x - 0.5, 0.0)
            * (strand < ORAL_ARMS ? 0.6 * sin(v.uv.y * 3.0 + 0.1) : 0.045);
}

void surface(inout Surface s) {
    const vec3 BLUE = vec3(0.1, 0.35, 1.0), PINK = vec3(1.0, 0.2, 0.5);
    float rim = grazing(s), v = 1.0 - s.uv.y, across = abs(s.uv.x * 2.0 - 1.0);
    float ribs = pow(abs(cos(s.uv.x * PI * 24.0 + sin(v * 9.0) * 0.3)), 20.0);
    float clover = exp(-abs(length(abs(lathe(s.uv.x, v, 0.0).xz) - 0.2) - 0.13) * 30.0);
    s.color *= vertex_data.x < 0.5
        ? BLUE * (0.04 + 0.8 * pow(rim, 4.0) + 0.25 * ribs * v + ramp(0.85, 1.0, v)
        * (0.4 + 4.0 * ribs))
            + PINK * (clover * 1.5 + 0.5 * exp(-v * 5.0))
        : vertex_data.x < 1.5 ? BLUE * v * v * (1.0 - across)
        * (0.7 + 3.0 * pow(abs(sin(v * 30.0 + clock + float(s.copy))), 20.0))
        : PINK * v * (1.0 - across) * (1.0 - rim * rim)
        * (0.15 + 0.7 * exp(-abs(across - 0.4 + 0.3 * sin(v * 90.0 + 4.0 * sin(v * 23.0))) * 9.0));
}
