// A grid of sun rays, each bent by the waves' slope to where it lands. The light there is one over
// the area that the bending leaves its cell. Every wave fits the tile a whole number of times.

#include <mesh.glsl>

uniform float time, focus;

out float area, swell;

void main() {
    const float TAU = 6.2832, MARGIN = 0.03, RIPPLES = 14.0, CURVATURE = 0.3;
    vec2 start = grid_uv() * (1.0 + 2.0 * MARGIN) - MARGIN, end = start;
    mat2 jacobian = mat2(1.0);
    swell = 1.0;
    for (float n = 0.0; n < RIPPLES; n++) {
        vec2 heading = sin(n * 2.4 + vec2(0.0, TAU / 4.0)), k = round(heading * (11.0 + n)) * TAU;
        float phase = dot(k, start) + time * (1.1 + 0.08 * n) + n * n;
        end += focus * CURVATURE * cos(phase) * k / dot(k, k);
        jacobian -= focus * CURVATURE * sin(phase) * outerProduct(k, k) / dot(k, k);
        // Long waves focus far deeper down. Here they make the broad patches that beams come from.
        swell *= 1.0 + 0.3 * focus / (0.5 + 0.5 * focus)
            * sin(dot(round(heading * (2.0 + 0.6 * n)), start) * TAU + time * 0.35 + n * n);
    }
    area = determinant(jacobian);
    gl_Position = vec4(end * 2.0 - 1.0, 0.0, 1.0);
}
