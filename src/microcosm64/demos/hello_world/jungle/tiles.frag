// Baked at load: fallen leaves that tile, a sprig of live ones, and an atlas of far trees.
// A leaf has its shade in red, its hue in green, its height in blue, and its cover in alpha.

#include "../common/stuff.glsl"

uniform int kind;

in vec2 uv;
out vec4 color;

void main() {
    color = vec4(0.4, 0.5, 0.0, 0.0);
    int count = ivec3(900, 130, 1200)[kind];
    for (int n = 0; n < count; n++) {
        vec4 luck = dice(n), more = dice(n + 5000);
        vec2 centre = luck.xy;
        float size = 0.025 + 0.03 * luck.z, angle = luck.w * TAU;
        if (kind == 1) centre = 0.5 + vec2(0.42 * sqrt(luck.x), 0.0) * turn(angle);
        if (kind == 2) centre.y = 1.0 - 0.5 * luck.y * luck.y * (1.2 + sin(luck.x * TAU * 5.0));
        vec2 p = turn(angle + more.z - 0.5) * (fract(uv - centre + 0.5) - 0.5) / size;
        if (abs(p.y) < 0.42 * (1.0 - p.x * p.x))
            color = vec4((0.4 + 0.6 * more.x) * (0.75 + abs(p.y)) * (0.4 + 0.6 * float(n) / float(count)), more.y, abs(p.y) + p.x * more.w * 0.4 + 0.4, 1.0);
    }
    for (int n = 0; n < 9 && kind == 2; n++) {
        vec4 luck = dice(n);
        float off = abs(fract(uv.x + luck.x + 0.01 * sin(uv.y * 9.0 + luck.y * 9.0)) - 0.5);
        color.a = max(color.a, step(off, (0.004 + 0.012 * luck.z) * (1.0 + 2.0 * exp(-uv.y * 14.0))));
    }
}
