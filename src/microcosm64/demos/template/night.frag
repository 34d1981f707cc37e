// Northern lights over a lake. Any one-pass Shadertoy shader can stand here.

#include <color.glsl>
#include <noise.glsl>

vec3 sky(vec2 p) {
    vec3 light = mix(vec3(0.02, 0.025, 0.06), vec3(0.001, 0.002, 0.012), sqrt(p.y));
    vec2 cell = p * 70.0;
    float star = pow(hash_float(int(cell.x + 99.0), int(cell.y)), 70.0);
    light += star * (1.0 - smoothstep(0.0, 0.25, length(fract(cell) - 0.5)));
    for (int curtain = 0; curtain < 3; curtain++) {
        float along = p.x * (1.5 + float(curtain)) + 0.3 * p.y;
        float hem = 0.3 - 0.08 * float(curtain) + 0.14 * fbm(vec2(along, iTime * 0.2), 2, curtain);
        float rays = 0.6 + 0.5 * fbm(vec2(along * 14.0 + hem * 30.0, iTime * 0.7), 3, curtain);
        float above = p.y - hem;
        vec3 color = mix(vec3(0.03, 0.5, 0.15), vec3(0.35, 0.03, 0.5), smoothstep(0.0, 0.2, above));
        light += color * rays * smoothstep(-0.02, 0.02, above) * exp(-above * 9.0 / (rays + 0.2))
            * smoothstep(-0.5, 0.6, value_noise(vec2(along, iTime * 0.1), curtain + 7));
    }
    float ridge = 0.02 + 0.1 * abs(p.x) + 0.05 * fbm(vec2(p.x * 4.0, 0.0), 6, 2);
    return light * mix(0.06, 1.0, smoothstep(-0.002, 0.002, p.y - ridge));
}

void mainImage(out vec4 color, in vec2 pixel) {
    vec2 p = (pixel - iResolution.xy * vec2(0.5, 0.3)) / iResolution.y;
    float ripple = value_noise(vec2(p.x * 0.8, 3.0) / (0.06 - p.y) * 3.0 + iTime, 0);
    vec3 light = p.y > 0.0 ? sky(p) : 0.5 * sky(vec2(p.x, -p.y * (1.0 + 0.12 * ripple)));
    color = vec4(to_display(tonemap_aces(light)), 1.0);
}
