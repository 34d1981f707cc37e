// Ward's shared-exponent pixels, as linear light that can be filtered.

#include "common.glsl"

uniform sampler2D rgbe;

out vec4 color;

void main() {
    vec4 bytes = texelFetch(rgbe, ivec2(gl_FragCoord.xy), 0) * 255.0;
    color = vec4(min(bytes.rgb * exp2(floor(bytes.a + 0.5) - 136.0), MC_BRIGHTEST), 1.0);
}
