// How much of each pixel the scene covers, as a grey picture for the post stack's blurs.

uniform sampler2D pixel_map, depth_map, motion_map;
uniform float uncovered;  // the alpha with which the scene starts, or 0 to read what the blurs made
uniform float power;

out vec4 color;

void main() {
    vec4 pixel = texelFetch(pixel_map, ivec2(gl_FragCoord.xy), 0);
    float share = uncovered == 0.0 ? pixel.g : pixel.a > 1.0 ? 1.0 - pixel.a / uncovered : 1.0;
    color = vec4(vec3(share > 0.0 ? pow(share, power) : 0.0), 1.0);
}
