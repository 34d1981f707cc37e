// A copy of the scene's light, with its view depth in alpha.

#include "common.glsl"

uniform sampler2D light, depth;

in vec2 uv;
out vec4 color;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 clip = vec4(vec3(uv, texelFetch(depth, texel, 0).r) * 2.0 - 1.0, 1.0);
    color = vec4(texelFetch(light, texel, 0).rgb, 1.0 / (inverse_view_projection * clip).w);
    color = any(isnan(color)) ? vec4(0.0) : clamp(color, 0.0, MC_BRIGHTEST);
}
