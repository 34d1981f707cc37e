// Jimenez's thirteen taps over a 6x6 block, which do not alias as things move.

uniform sampler2D source;

in vec2 uv;
out vec4 color;

vec4 ring(float x, float y) {
    vec2 a = vec2(x, y) / vec2(textureSize(source, 0)),
        b = vec2(-y, x) / vec2(textureSize(source, 0));
    return textureLod(source, uv + a, 0.0) + textureLod(source, uv - a, 0.0)
        + textureLod(source, uv + b, 0.0) + textureLod(source, uv - b, 0.0);
}

void main() {
    color = (textureLod(source, uv, 0.0) + ring(1.0, 1.0)) / 8.0
        + ring(2.0, 0.0) / 16.0 + ring(2.0, 2.0) / 32.0;
}
