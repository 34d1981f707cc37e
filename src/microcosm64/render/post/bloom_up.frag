// An exact 3x3 tent, as four bilinear taps half a texel off on the diagonals.

uniform sampler2D source;

in vec2 uv;
out vec4 color;

void main() {
    color = vec4(0.0);
    for (int tap = 0; tap < 4; tap++) {
        vec2 offset = (vec2(tap & 1, tap >> 1) - 0.5) / vec2(textureSize(source, 0));
        color += 0.25 * textureLod(source, uv + offset, 0.0);
    }
}
