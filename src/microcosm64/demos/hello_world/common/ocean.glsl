// The open sea and the sky over it, for the dive and for the beach.

#include <sky.glsl>

// Sharp-crested waves, each of which drags the next, smaller one.
float swell(vec2 p, int count) {
    float height = 0.0, size = 1.0;
    for (int n = 0; n < count; n++) {
        vec2 heading = vec2(0.0, 1.0) * turn(sin(float(n) * 2.4) * (0.6 + 0.3 * float(n)));
        float phase = dot(p, heading) * 0.35 / size - time * 1.3 / sqrt(size) + float(n * n);
        float wave = exp(sin(phase) - 1.0);
        p -= heading * wave * cos(phase) * size * 0.9;
        height += (wave - 0.45) * size;
        size *= 0.72;
    }
    return height * 0.55;
}

vec3 swell_normal(vec2 p, float far, float steepness) {
    vec2 e = vec2(0.02 + far * 0.005, 0.0);
    return normalize(vec3((swell(p, 14) - vec2(swell(p + e, 14), swell(p + e.yx, 14))) * steepness,
        e.x)).xzy;
}

vec3 cloudy_sky(vec3 ray, vec3 sun) {
    vec3 p = vec3(ray.xz / (abs(ray.y) + 0.12) * 1.1, 7.0) + time * 0.015;
    float density = clouds(p),
        lit = density - clouds(p + sun.xzy * 0.12 - p * vec3(0.03, 0.03, 0.0));
    vec3 cloud = mix(sky_radiance(ray) * 0.5 + 0.2, vec3(1.5, 1.35, 1.15), ramp(-0.1, 0.12, lit));
    return mix(sky_radiance(ray) * 0.8, cloud, ramp(0.52, 0.66, density) * ramp(0.0, 0.1, ray.y));
}
