// A picture times a weight, texel for texel.

uniform sampler2D picture;
uniform float weight, most;

out vec4 color;

void main() {
    color = clamp(texelFetch(picture, ivec2(gl_FragCoord.xy), 0), 0.0, most) * weight;
}
