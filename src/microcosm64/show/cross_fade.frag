// The scene that is coming in, over the one that is going out.

uniform sampler2D incoming;
uniform float share;

out vec4 color;

void main() {
    color = vec4(texelFetch(incoming, ivec2(gl_FragCoord.xy), 0).rgb, share);
}
