// The scene plus its glow, through the tone map and onto the display.

#include <color.glsl>

uniform sampler2D scene;
uniform sampler2D glow;
uniform float strength;

out vec4 color;

void main() {
    // Fetched, not filtered: a filter would smear a NaN over its neighbours, even at no weight.
    vec3 light = texelFetch(scene, ivec2(gl_FragCoord.xy), 0).rgb;
    light += strength * textureLod(glow, gl_FragCoord.xy / vec2(textureSize(scene, 0)), 0.0).rgb;
    color = vec4(to_display(tonemap_aces(light)), 1.0);
}
