// The cloud deck: sheets of cloud that rush at the lens, and hide the change from globe to sea.

#include "../common/stuff.glsl"

in vec2 uv;
out vec4 color;

void main() {
    float since = time - T_CLOUDS;
    color = vec4(0.0);
    for (float n = 0.0; n < 6.0; n++) {
        float nearness = (n + fract(since * 3.0)) / 6.0;
        vec3 p = vec3((uv - 0.5) * vec2(1.8, 1.0) * exp(2.4 - 3.0 * nearness),
            (n - floor(since * 3.0)) * 3.7);
        float density = clouds(p);
        vec3 cloud = mix(vec3(0.14, 0.25, 0.5), vec3(1.5, 1.3, 1.1),
            ramp(-0.1, 0.12, density - clouds(p + vec3(0.0, 0.2, 0.0))));
        color = mix(color, vec4(cloud, 1.0),
            ramp(0.0, 0.25, density + 0.2 - abs(since) * 1.05) * min(sin(nearness * PI) * 2.0, 1.0)
            * mix(1.0, ramp(0.4, 0.6, density), ramp(0.4, 0.6, nearness)));
    }
}
