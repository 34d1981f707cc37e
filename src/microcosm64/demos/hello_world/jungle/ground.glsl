// Leaf litter, sand and sea are one sheet, whose cells grow with their distance from the camera.

#include "world.glsl"
#include "gait.glsl"

vec4 home() {
    return vec4(eye_position, 999.0);
}

// How far out to sea a place is.
float offshore(vec2 p) {
    return SHORE - p.y + 0.5 * sin(p.x * 0.21) + 0.25 * sin(p.x * 0.67 + 1.0);
}

// Where a place is between two breakers. Each has a steep front, at 0.
float breaker(vec2 p) {
    return fract(offshore(p) / 11.0 + time / BAR_S / 3.0 + 0.07 * sin(p.x * 0.35 + p.y * 0.2));
}

float surf(vec2 p) {
    float phase = breaker(p), out_there = offshore(p);
    return SEA_LEVEL + ramp(0.0, 0.09, phase) * power(1.0 - phase, 4.0) * 0.75
        * ramp(1.0, 12.0, out_there) * ramp(45.0, 20.0, out_there);
}

vec3 shape(vec2 uv, float t) {
    vec2 p = eye_position.xz + sinh((uv - 0.5) * 12.4) * 1.2;
    return vec3(p, max(ground(p), surf(p))).xzy;
}

// How deep the tyrannosaurus has trodden here.
float prints(vec2 p) {
    float nearest = round((REX_START.x - p.x) / STRIDE - 0.7);
    p -= REX_START.xz + vec2(-(nearest + 0.5) * STRIDE, mod(nearest, 2.0) * 1.5 - 0.75);
    p.y = abs(p.y);
    float toes = min(capsule_distance(p.xyy, vec3(0.0), vec3(-0.8, 0.0, 0.0), 0.1),
        capsule_distance(p.xyy, vec3(0.0), vec3(-0.65, 0.33, 0.33), 0.1));
    return ramp(0.12, 0.0, toes) * step(nearest, steps);
}

void paint() {
    vec2 p = position.xz;
    vec4 leaf = texture(litter, p * 0.42), sand = texture(grit, p * 0.3);
    float patches = clouds(position * 0.6),
        sandy = ramp(-0.2, 0.2, (FOREST_EDGE - p.y) * 0.3 + patches - leaf.r + 0.2);
    vec3 fallen = mix(vec3(0.12, 0.045, 0.015), vec3(0.32, 0.19, 0.05), leaf.g * leaf.g)
        * (0.12 + leaf.r * leaf.a * 1.2);
    fallen = mix(fallen, vec3(0.05, 0.13, 0.015) * (0.4 + leaf.r), ramp(0.5, 0.62, patches));

    float out_there = offshore(p), trodden = prints(p), far = distance(position, eye_position);
    float wet = ramp(-4.6, -3.4, out_there + patches);
    albedo = vec3(0.56, 0.38, 0.19) * (0.7 + 0.4 * sand.g + 0.2 * patches)
        * (1.0 - 0.5 * max(max(wet, trodden), sand.b));
    albedo = mix(fallen, albedo, sandy);
    relief = mix(0.03 * leaf.b,
        (0.05 * clouds(position * 2.0) + 0.006 * sin(p.y * 17.0 + patches * 50.0)) * (1.0 - wet)
        - 0.08 * trodden, sandy);
    roughness = mix(0.85, 0.17, wet);

    // The swash runs up the sand quickly, and drains slowly.
    float tide = fract(time / BAR_S / 3.0), depth = out_there + 2.9 * sin(PI * pow(tide, 0.6))
        + patches - 0.5;
    if (depth > 0.0) {
        float phase = breaker(p),
            lace = clouds(vec3(p * vec2(2.2, 3.0) + vec2(0.0, depth - out_there), time * 0.2));
        vec3 water = mix(vec3(0.0, 0.25, 0.25), vec3(0.0, 0.07, 0.17), ramp(4.0, 45.0, out_there));
        albedo = mix(water, albedo * 1.2, exp(-depth * vec3(0.5, 0.17, 0.16)));
        normal = normalize(normal + swell_normal(p * 5.0, far * 3.0, 0.9 * ramp(-1.0, 6.0, depth))
            - vec3(0.0, 1.0, 0.0));
        float froth = exp(-depth * 2.5) + exp(-phase * 7.0) * ramp(0.0, 0.03, phase) * ramp(19.0,
            11.0, out_there) * ramp(-1.0, 2.0, out_there) + 0.25 * ramp(9.0, 2.0, out_there);
        float foam = ramp(0.0, 0.25, froth - abs(lace - 0.5) * 5.0 - 0.1);
        albedo = mix(albedo, vec3(0.8), foam);
        roughness = 0.12 + 0.6 * foam;
        relief = 0.015 * foam * lace;
        wet = (1.0 - foam) * ramp(4.0, 0.0, depth);
    }
    vec3 ray = (position - eye_position) / far;
    if (wet > 0.0)
        glow = cloudy_sky(reflect(ray, normal), sun_direction) * wet * 0.45
            * power(1.0 + ray.y, 3.0);
}
