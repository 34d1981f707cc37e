// Reinhard's curve, which deliver.frag undoes.

uniform sampler2D pixel_map, depth_map, motion_map;

out vec4 color;

void main() {
    vec3 light = texelFetch(pixel_map, ivec2(gl_FragCoord.xy), 0).rgb;
    color = vec4(light / (1.0 + light), 1.0);
}
