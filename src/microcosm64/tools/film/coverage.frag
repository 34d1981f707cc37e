// How much of each pixel the scene covers, as a grey picture for the post stack's blurs.

uniform sampler2D pixel_map, depth_map, motion_map;
uniform float uncovered;  // the alpha with which the scene starts

out vec4 color;

void main() {
    float left = texelFetch(pixel_map, ivec2(gl_FragCoord.xy), 0).a;
    color = vec4(vec3(left > 1.0 ? max(1.0 - left / uncovered, 0.0) : 1.0), 1.0);
}
