// The sea from above. In the breach it is laid over the sea below, down to a line that sweeps up.

#include "world.glsl"
#include "../common/ocean.glsl"

const vec3 SUN = vec3(0.08, 0.2, -0.976);

in vec2 uv;
out vec4 color;

void main() {
    float above = uv.y + 0.15 - 1.3 * (time - T_BREACH) / 0.34 + 0.08 * sin(uv.x * 5.0 + time * 9.0)
        + 0.05 * grain(vec3(uv * 9.0, time * 9.0));
    if (above < 0.0) discard;
    vec3 ray = view_ray(uv - vec2(0.0, 0.1 * exp(-above * 25.0)));  // the meniscus is a lens
    float far = 0.0;
    for (int n = 0; n < 9; n++) {
        position = eye_position + ray * far;
        far += (position.y - SURFACE - swell(position.xz, 4) + 0.6)
            / (max(-ray.y, 1e-4) + 0.06 / (1.0 + far * 0.03));
    }
    vec3 light = cloudy_sky(ray, SUN) + vec3(1.0, 0.55, 0.2)
        * (0.002 / (1.0002 - dot(ray, SUN) / length(SUN)));
    if (ray.y < 0.0) {
        normal = swell_normal(position.xz, far, 1.0 / (1.0 + far * 0.002));
        vec3 mirrored = reflect(ray, normal);
        // The sun shines green through the crests.
        vec3 water = vec3(0.002, 0.03, 0.075) + vec3(0.0, 0.13, 0.11)
            * ramp(-0.3, 0.9, swell(position.xz, 5)) * ramp(-0.1, 0.3, normal.z);
        water = mix(water, cloudy_sky(abs(mirrored) * sign(vec3(mirrored.x, 1.0, mirrored.z)), SUN)
            * 0.8, fresnel(vec3(0.02), -dot(ray, normal)) * 0.7)
            + vec3(1.0, 0.65, 0.25) * min(ggx_light(normal, -ray, SUN, vec3(0.0), vec3(0.02), 0.2),
            12.0);
        // Foam.
        water += 0.5 * ramp(0.75, 0.95, swell(position.xz, 7) * 0.6 + clouds(position * 3.0) * 0.7)
            * exp(-far * 0.01);
        light = mix(sky_radiance(ray) * 0.7, water, exp(-far * 0.0003));
    }
    color = vec4(mix(light, vec3(0.7, 1.2, 1.3), ramp(0.025, 0.0, above)), 1.0);
    gl_FragDepth = ray.y < 0.0 ? depth_of(position) : 1.0;
}
