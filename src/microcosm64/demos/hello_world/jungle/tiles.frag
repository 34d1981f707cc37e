// Baked at load: fallen leaves that tile, a sprig of live ones, an atlas of far trees, and grit:
// bark in red, sand in green and pebbles in blue.
// A leaf has its shade in red, its hue in green, its height in blue, and its cover in alpha.

#include "../common/stuff.glsl"

uniform int kind;

in vec2 uv;
out vec4 color;

void main() {
    color = vec4(0.4, 0.5, 0.0, 0.0);
    int count = ivec4(900, 130, 1200, 0)[kind];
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
    // The noise repeats every 32 units, and so this tiles.
    for (int octave = 0; octave < 4 && kind == 3; octave++) {
        vec3 p = vec3(uv * 32.0 * float(1 << octave), octave * 5);
        color.r = mix(color.r, abs(grain(p + 0.6 * grain(p)) * 2.0 - 1.0) * 1.4, 1.0 / float(octave + 1));
        color.gb = vec2(grain(p * 2.0), ramp(0.88, 0.94, grain(p * 0.25)));
    }
    for (int n = 0; n < 9 && kind == 2; n++) {
        vec4 luck = dice(n);
        float off = abs(fract(uv.x + luck.x + 0.01 * sin(uv.y * 9.0 + luck.y * 9.0)) - 0.5);
        color.a = max(color.a, step(off, (0.004 + 0.012 * luck.z) * (1.0 + 2.0 * exp(-uv.y * 14.0))));
    }
}
