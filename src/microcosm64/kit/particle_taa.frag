// Over the TAA's result, puts back the pixels that particle.frag has marked.

uniform sampler2D drawn, motion_map;

in vec2 uv;
out vec4 color;

void main() {
    if (textureLod(motion_map, uv, 0.0).z >= 0.0) discard;
    color.rgb = textureLod(drawn, uv, 0.0).rgb;
    color.a = max(color.r, max(color.g, color.b));  // as taa.frag keeps it
}
