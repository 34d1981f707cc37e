// The scene plus its glow, through the tone map and onto the display.

#include <color.glsl>

uniform sampler2D scene;
uniform sampler2D glow;
uniform float strength;

out vec4 color;

#ifdef MC_LINEAR
#define SHOWN(light) to_display(light)
#else
#define SHOWN(light) to_display(tonemap_aces(light))
#endif

void main() {
    // Fetched, not filtered: a filter would smear a NaN over its neighbours, even at no weight.
    vec3 light = texelFetch(scene, ivec2(gl_FragCoord.xy), 0).rgb;
    light += strength * textureLod(glow, gl_FragCoord.xy / vec2(textureSize(scene, 0)), 0.0).rgb;
    color = vec4(SHOWN(light), 1.0);
#ifdef MC_ALPHA
    // The glow shows where the shader is clear too.
    vec4 own = texelFetch(scene, ivec2(gl_FragCoord.xy), 0);
    color.rgb = mix(SHOWN(light - own.rgb), color.rgb, own.a);
    color.a = clamp(max(max(color.r, color.g), max(color.b, own.a)), 1e-9, 1.0);
    color.rgb /= color.a;
#endif
}
