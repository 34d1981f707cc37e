// Lights the stack of sheets with a lamp that circles above it.
#pragma microcosm channel0 buffer_a

uniform float relief;

void mainImage(out vec4 color, in vec2 pixel) {
    vec2 uv = pixel / iResolution.xy;
    vec4 sheet = texture(iChannel0, uv);
    float bearing = 2.1 + 0.6 * sin(0.4 * iTime);
    vec2 toLamp = relief * vec2(cos(bearing), sin(bearing)) * iResolution.y / iResolution.xy;

    float shadow = 0.0;
    for (float tap = 1.0; tap <= 6.0; tap++) {
        float height = texture(iChannel0, uv + toLamp * tap * 0.004).a;
        shadow += clamp(height - sheet.a, 0.0, 1.0) / 6.0;
    }
    float rim = clamp(sheet.a - texture(iChannel0, uv + toLamp * 0.003).a, 0.0, 1.0);
    float grain = fract(sin(dot(floor(pixel), vec2(0.731, 1.913))) * 4375.85) - 0.5;

    vec3 light = mix(vec3(1.06, 1.02, 0.96), vec3(0.6, 0.62, 0.78), dot(uv - 0.5, uv - 0.5) * 2.0);
    light *= mix(vec3(1.0), vec3(0.45, 0.38, 0.5), shadow);
    color = vec4(sheet.rgb * light * (1.0 + 0.05 * grain) + 0.1 * rim, 1.0);
}
