// The one texture that gives every surface its detail. It is baked at load, and it tiles.

#include "common.glsl"

in vec2 uv;
out vec4 color;

// Worley's noise on that many cells: the distances to the nearest point and to the next, the height
// of the topmost of the leaves that lie on those points, and a height for the nearest point's cell.
vec4 worley(vec2 p, float cells) {
    vec4 found = vec4(9.0, 9.0, 0.0, 0.0);
    for (int n = 0; n < 25; n++) {
        vec2 cell = floor(p * cells) + vec2(n % 5, n / 5) - 2.0;
        vec4 luck = random4(int(dot(mod(cell, cells), vec2(1.0, 999.0))), int(cells));
        vec3 away = rotation(Z, luck.z * TAU) * vec3(cell + luck.xy - p * cells, 0.0);
        found.y = min(found.y, max(found.x, length(away)));
        if (length(away) < found.x) found.xw = vec2(length(away), luck.w - 0.3 + 0.6 * away.x);
        if (abs(away.y) < 0.42 * (1.0 - away.x * away.x))
            found.z = max(found.z, 0.2 + 0.7 * luck.w + 0.3 * abs(away.y));
    }
    return found;
}

void main() {
    color = 0.22 * vec4(X, 0.0);
    for (float size = 1.0; size > 0.01; size *= 0.5) {
        vec4 cells = worley(uv + 0.008 * size * sin(uv.yx * TAU * 5.0 / size
            + 2.0 * sin(uv * TAU * 9.0)), 4.0 / size);
        // Stone is tilted facets, each broken into smaller ones.
        color.rb += sqrt(size) * vec2(0.42 * cells.w * ramp(0.0, 0.2, cells.y - cells.x),
            0.37 * cells.x);
        if (size == 0.125) color.ga = vec2(cells.y - cells.x, cells.z);
    }
    color.r = max(color.r + 0.1, 0.02);
}
