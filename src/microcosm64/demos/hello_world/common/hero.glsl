// The hero, ray-marched inside a hull. In its own space it has a radius of 1, and faces +z.

#include "common.glsl"

uniform mat4 body;  // from its own space to the world's
uniform float eyes;  // how far they have grown
uniform float joy;  // how far the mouth is open
uniform vec2 lids, gaze;  // how far each lid is shut, and where it looks
uniform vec3 arms;  // their length, and how far each is raised

const float EYE_RADIUS = 0.23;

// From the nearer eye's centre, in a space where that eye is round.
vec3 from_eye(vec3 p) {
    return (p - vec3(0.35 * sign(p.x), 0.03, 0.38 + 0.37 * eyes)) * vec3(1.05, 0.85, 1.0);
}

// How far a point of an eye is inside the opening between its lids.
float opening(vec3 p) {
    vec3 eye = from_eye(p);
    float arch = eye.y + 2.0 * eye.x * eye.x;
    return min(mix(0.22, 0.02, p.x > 0.0 ? lids.y : lids.x) - arch, arch + 0.2 - 0.1 * joy
        - 0.12 * (p.x > 0.0 ? lids.y : lids.x));
}

float mouth(vec3 p) {
    p.y += 0.27 - 2.8 * p.x * p.x + 0.04 * joy;
    return length(p.xy * vec2(0.12 + 0.25 * joy, 1.0)) - 0.02 - 0.04 * joy
        + 0.2 * (1.0 - min(eyes, 1.0)) + max(0.7 - p.z, 0.0);
}

float jelly(vec3 p) {
    // It sags at the bottom, and is drawn up at the top into a curl that sways.
    vec3 q = p + 0.03 * ramp(0.8, 0.0, p.z * eyes) * sin(p.yzx * 3.0 + clock * vec3(4.0, 5.0, 3.3));
    float top = max(q.y - 0.5, 0.0);
    q.xz += top * top * vec2(0.45 + 0.25 * sin(clock * 2.6 - top * 2.0), 0.3);
    float gap = length(q * vec3(1.0 + 0.17 * q.y, 1.14, 1.0 + 0.17 * q.y)) - 0.97;
    gap = smooth_union(gap, capsule_distance(q, 0.5 * Y, 1.27 * Y, 0.33 - 0.21 * q.y), 0.4);
    vec3 arm = rotation(Z, p.x > 0.0 ? -arms.y : -arms.z) * vec3(abs(p.x) - 0.92, p.y + 0.25,
        p.z - 0.2);
    arm.yz -= arm.x * arm.x * vec2(0.5 * sin(clock * 5.0 + sign(p.x)), 0.6);
    gap = smooth_union(gap, capsule_distance(arm, vec3(0.0), X * 0.4 * arms.x, 0.19 - 0.12 * arm.x)
        + 0.4 * (1.0 - arms.x), 0.2);
    // A lid is a layer of jelly over the eyeball.
    gap = smooth_union(gap, length(from_eye(p)) - EYE_RADIUS
        - 0.015 * ramp(0.02, -0.02, opening(p)),
        0.1);
    return -smooth_union(-gap, mouth(p) + 0.01, 0.05);
}

void shape(inout Vertex v) {
    v.position = ball(v.uv) * vec3(1.9, 1.7, 1.3);
}

void surface(inout Surface s) {
    mat3 inward = inverse(mat3(body));
    vec3 p = s.local_position, ray = normalize(inward * -s.view);
    float gap;
    for (int step = 0; step < 50 && abs(gap = jelly(p)) > 0.001 && gap < 2.0; step++)
        p += ray * gap * 0.75;
    vec2 e = vec2(0.005, 0.0);
    vec3 normal = normalize(vec3(jelly(p + e.xyy), jelly(p + e.yxy), jelly(p + e.yyx)) - gap);
    s.position = (body * vec4(p, 1.0)).xyz;
    s.normal = normalize(normal * inward);
    s.alpha = step(gap, 0.02);
    s.roughness = 0.15;
    s.thickness = length(body[0]);

    // The jelly deepens with the length of the way through it. It scatters the seed's light, and
    // the sun's where that comes through from behind.
    vec3 inside = refract(ray, normal, 0.8), sun = normalize(inward * sunward);
    float depth = max(-dot(p, inside), 0.0),
        from_seed = length(cross(p + (0.1 + 0.6 * eyes) * Y, inside));
    s.color = exp(-(depth * depth + 0.3) * vec3(3.0, 1.2, 0.6));
    s.transmission = 0.85;
    s.emission = vec3(0.0, 0.04, 0.13) * exp(-from_seed * 2.0) * (3.5 + pulse - 2.8 * arms.x)
        + vec3(5.0, 2.2, 0.3) * (1.0 - 0.75 * min(eyes, 1.0)) * exp(-from_seed * 8.0)
        + min(sunlight, 2.0) * exp(-depth * vec3(6.0, 3.0, 1.0)) * 1.3
        * power(0.5 + 0.5 * dot(normalize(inside + normal), sun), 7.0);
    // Wisps and tiny bubbles drift in it.
    for (int n = 0; n < 8; n++) {
        vec4 luck = random4(n, 0);
        vec3 within = p + inside * depth * float(n) / 4.0;
        s.emission += vec3(0.01, 0.08, 0.14) * exp(-abs(billows(within * 0.9 + clock * 0.1, 2))
            * 14.0 - dot(within, within) * 2.0) * (2.0 - 1.3 * eyes)
            + vec3(0.2, 0.5, 0.6) * ramp(0.008 + 0.015 * luck.w, 0.0,
            length(cross(p - 0.55 * sin(luck.xyz * 30.0 + clock * 0.3 * luck.wxy), inside)));
    }

    vec3 eye = from_eye(p);
    float is_eye = ramp(0.028, 0.018, length(eye) - EYE_RADIUS) * ramp(0.0, 0.01, opening(p));
    // The lids' edge is a dark line, which is all that shows of a shut eye.
    float is_jelly = ramp(0.0, 0.02, mouth(p))
        * (1.0 - ramp(0.035, 0.025, length(eye) - EYE_RADIUS) * ramp(-0.04, -0.03, opening(p)));
    vec2 iris = eye.xy - 0.05 * gaze;
    s.color *= is_jelly;
    s.ior = 1.0 + 0.12 * is_jelly;
    s.clearcoat = max(is_jelly, is_eye);
    s.emission = s.emission * is_jelly + is_eye
        * (vec3(0.0, 0.45, 0.8) * ramp(0.08, 0.14, length(iris)) * ramp(0.19, 0.17, length(iris))
        * ramp(0.1, -0.25, iris.y)
        + 2.0 * ramp(0.06, 0.045, length(iris - vec2(-0.06, 0.08)))
        + ramp(0.03, 0.015, length(iris + vec2(-0.07, 0.05))));
}
