// A Shadertoy shader: a dance floor, whose tiles change on the beat and swell with the bass.

#include <noise.glsl>
#pragma microcosm hdr
#pragma microcosm channel0 music
#pragma microcosm track(beat)
#pragma microcosm tweak(lit, 0.3)

void mainImage(out vec4 color, in vec2 pixel) {
    vec2 screen = (pixel - 0.5 * iResolution.xy) / iResolution.y;
    float far = 1.0 / (abs(screen.y) + 0.03);
    vec2 p = vec2(screen.x, 1.0) * far * 2.0 + vec2(0.0, iTime), inside = abs(fract(p) - 0.5);
    float luck = float(hash2(int(floor(p.x)), int(p.y)) & 1023) / 1024.0;
    luck = fract(luck + 0.38 * floor(beat));
    float bass = texture(iChannel0, vec2(0.01, 0.25)).r;
    vec3 hue = mix(vec3(1.0, 0.05, 0.3), vec3(0.05, 0.4, 1.0), step(0.5 * lit, luck));
    float tile = 1.0 - smoothstep(0.4, 0.46, max(inside.x, inside.y));
    float glow = step(luck, lit) * (0.2 + 3.0 * bass * bass) * exp(-fract(beat));
    vec3 light = hue * tile * (0.02 + glow);
    color = vec4(light * exp(-0.35 * far) + vec3(0.02, 0.004, 0.03) * far * 0.3, 1.0);
}
