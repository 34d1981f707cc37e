// Darkens the foot of the picture, so that the caption reads.

uniform float strength;

in vec2 uv;

out vec4 color;

void main() {
    color = vec4(0.02, 0.03, 0.08, strength * (1.0 - smoothstep(0.0, 0.55, uv.y)));
}
