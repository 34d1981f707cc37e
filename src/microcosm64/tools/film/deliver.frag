// A 3D scene's coverage, and its linear light, onto the picture that finish.frag reads.

#include <color.glsl>

uniform sampler2D squeezed_light, coverage;
uniform vec4 area;  // left, bottom, width and height, in the output's pixels
uniform float fade;

out vec4 color;

// Filtered down as present.frag does it.
vec3 filtered(sampler2D map, vec2 uv) {
    vec2 wider = 0.6 * max(1.0 / area.zw - 1.0 / vec2(textureSize(map, 0)), 0.0);
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 4; tap++)
        sum += textureLod(map, uv + wider * (vec2(tap & 1, tap >> 1) * 2.0 - 1.0), 0.0).rgb;
    return clamp(sum / 4.0, 0.0, 1.0);
}

void main() {
    vec2 uv = (gl_FragCoord.xy - area.xy) / area.zw;
    float shown = uv == clamp(uv, 0.0, 1.0) ? fade : 0.0;
    color = vec4(0.0, 0.0, 0.0, 1.0);
#ifdef MC_ALPHA
    color.a = filtered(coverage, uv).g * shown;
#endif
#ifdef MC_LINEAR
    vec3 light = filtered(squeezed_light, uv);
    float alpha = color.a > 0.0 ? color.a : 1.0;
    color.rgb = to_display(light / max(1.0 - light, 1e-5) / alpha) * alpha * pow(shown + 1e-20, 1.0 / 2.2);
#endif
}
