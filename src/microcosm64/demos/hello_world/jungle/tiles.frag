// Baked at load: fallen leaves that tile, a sprig of live ones, and grit:
// bark in red, sand in green and pebbles in blue.
// A leaf has its shade in red, its hue in green, its height in blue, and its cover in alpha.

#include "../common/stuff.glsl"

uniform int kind;

in vec2 uv;
out vec4 color;

void main() {
    color = vec4(0.4, 0.5, 0.0, 0.0);
    // Each cell has three leaves, which may reach into the next two. The highest shows.
    float cells = kind == 1 ? 9.0 : 18.0, top = 0.0;
    for (int n = 0; n < 75 && kind < 2; n++) {
        vec2 cell = floor(uv * cells) + vec2(n % 5 - 2, n / 5 % 5 - 2);
        int leaf = int(dot(mod(cell, cells), vec2(3.0, 99.0))) + n / 25;
        vec4 luck = dice(leaf), more = dice(leaf + 5000);
        vec2 centre = (cell + luck.xy) / cells;
        float angle = kind == 1 ? atan(0.5 - centre.y, centre.x - 0.5) + luck.w - 0.5
            : luck.w * TAU;
        vec2 p = turn(angle) * (uv - centre) / (0.025 + 0.03 * luck.z);
        bool is_there = kind == 0 || distance(centre, vec2(0.5)) < 0.43;
        if (is_there && more.z > top && abs(p.y) < 0.42 * (1.0 - p.x * p.x)) {
            top = more.z;
            color = vec4((0.4 + 0.6 * more.x) * (0.75 + abs(p.y)) * (0.3 + 0.7 * top), more.y,
                abs(p.y) + p.x * more.w * 0.4 + 0.4, 1.0);
        }
    }
    // The noise repeats every 32 units, and so this tiles.
    for (int octave = 0; octave < 4 && kind == 2; octave++) {
        vec3 p = vec3(uv * 32.0 * float(1 << octave), octave * 5);
        color.r = mix(color.r, abs(grain(p + 0.6 * grain(p)) * 2.0 - 1.0) * 1.4,
            1.0 / float(octave + 1));
        color.gb = vec2(grain(p * 2.0), ramp(0.88, 0.94, grain(p * 0.25)));
    }
}
