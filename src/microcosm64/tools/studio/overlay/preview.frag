// Any target, as something that can be looked at. What is not a number is magenta.

uniform sampler2D picture;
uniform int mode;  // 0 colour, 1 alpha, 2 depth
uniform float gain;

in vec2 uv;
out vec4 color;

void main() {
    vec4 texel = textureLod(picture, vec2(uv.x, 1.0 - uv.y), 0.0);
    vec3 shown = mode == 0 ? texel.rgb : vec3(mode == 1 ? texel.a : sqrt(max(1.0 - texel.r, 0.0)));
    color = vec4(any(isnan(texel)) ? vec3(1.0, 0.0, 1.0) : abs(shown) * gain, 1.0);
}
