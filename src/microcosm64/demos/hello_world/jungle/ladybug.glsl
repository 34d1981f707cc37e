// Fifteen sheets. In its own space it is about 2 long, and faces +z.

#include "world.glsl"

const int CASES = 2, BODY = 2, SHIELD = 3, HEAD = 4, FEELERS = 7, LEGS = 13;
const float SIZE = 0.04;

uniform vec3 place, velocity;
uniform float yaw;

vec4 home() {
    return vec4(place, 0.1);
}

// A tube through three points.
vec3 limb(vec2 uv, vec3 root, vec3 joint, vec3 tip, float radius) {
    vec3 p = uv.y < 0.5 ? mix(root, joint, uv.y * 2.0) : mix(joint, tip, uv.y * 2.0 - 1.0);
    return p + facing(uv.y < 0.5 ? joint - root : tip - joint)
        * vec3(vec2(radius * sqrt(1.0 - pow(uv.y, 9.0)), 0.0) * turn(uv.x * TAU), 0.0);
}

vec3 shape(vec2 uv, float t) {
    float side = float(id % 2 * 2 - 1), open = ramp(40.7, 41.5, story),
        flying = ramp(42.0, 42.8, story);
    vec3 p = ball(uv);
    detail.xyz = p;
    if (id < CASES) {
        p = detail.xyz = ball(uv * vec2(0.5, 0.56) - vec2(0.25, 0.0));
        p = p * vec3(0.85, 0.78, 1.0) + vec3(0.006, 0.0, -0.95);
        p.yz *= turn(-0.45 * open);
        p.xy *= turn(-0.35 * open);
        p.xz *= turn(-0.6 * open);
        p += vec3(0.0, 0.45, 0.8);
    } else if (id == BODY) p = p * vec3(0.7, 0.36, 0.9) + vec3(0.0, 0.5, -0.1);
    else if (id == SHIELD) p = p * vec3(0.56, 0.4, 0.4) + vec3(0.0, 0.55, 0.72);
    else if (id == HEAD) p = p * vec3(0.32, 0.24, 0.27) + vec3(0.0, 0.44, 1.08);
    else if (id < FEELERS) {
        p = limb(uv, vec3(0.14, 0.48, 1.25), vec3(0.3, 0.66, 1.5), vec3(0.52, 0.66, 1.65)
            + 0.09 * sin(t * vec3(5.0, 7.0, 3.0) + side), 0.018 + 0.035 * pow(uv.y, 5.0));
    } else if (id < LEGS) {
        // Three feet stay where they are while the other three swing.
        float pair = float((id - FEELERS) / 2 - 1),
            phase = fract((place.x + velocity.x * (t - time)) / SIZE / 0.9 + (pair + side * 0.5)
            * 0.5);
        vec3 foot = vec3(1.15 - 0.15 * abs(pair), 0.2 * max(-sin(phase * TAU), 0.0),
            pair * 0.8 + 0.2 + abs(phase - 0.5) * 0.9 - 0.22);
        foot = mix(foot, vec3(0.6, -0.25, pair * 0.6), flying);
        // A stout thigh, a thin shin, and then a beaded foot that lies along the leaf.
        float toes = max(uv.y - 0.72, 0.0);
        p = limb(vec2(uv.x, min(uv.y / 0.72, 0.9)), vec3(0.3, 0.3, pair * 0.3 + 0.2),
            foot * vec3(0.8, 0.5, 0.75) + vec3(0.0, 0.42, 0.0), foot,
            (0.04 + 0.045 * sin(min(uv.y * 8.5, PI)) + 0.015 * sin(toes * 66.0))
            * ramp(1.0, 0.94, uv.y)) + vec3(0.9, -0.12, pair * 0.7) * toes;
    } else {
        p = (p + vec3(1.0, 0.0, 0.0)) * vec3(1.35, 0.01, 0.3 + 0.1 * p.x) * ramp(41.2, 42.0, story);
        p.xy *= turn(0.45 * sin(t * 71.0) - 0.2);
        p.xz *= turn(0.35);
        p += vec3(0.2, 0.8, 0.3);
    }
    if (id < CASES || id > HEAD) p.x *= side;
    p.yz *= turn(0.25 * flying - 0.5 * place.x * (1.0 - flying));
    p.xz *= turn(yaw);
    return place + velocity * (t - time) + p * SIZE;
}

float dot_at(vec3 centre, float radius) {
    return ramp(radius, radius - 0.015,
        distance(vec3(abs(detail.x), detail.yz), normalize(centre)));
}

void paint() {
    albedo = vec3(0.006);
    roughness = 0.15;
    openness = 1.3;
    // Three spots on each case, and one that they share.
    if (id < CASES) {
        float black = dot_at(vec3(0.0, 0.75, 0.66), 0.24) + dot_at(vec3(0.42, 0.9, 0.0), 0.23)
            + dot_at(vec3(0.85, 0.35, 0.4), 0.18) + dot_at(vec3(0.65, 0.4, -0.6), 0.2);
        albedo = mix(vec3(0.5, 0.008, 0.002), albedo, max(black, ramp(0.02, 0.005, detail.x)));
        glow = albedo * 0.12;
    }
    if (id == SHIELD) albedo += 0.8 * dot_at(vec3(0.75, 0.25, 0.6), 0.42);
    if (id == HEAD) albedo += 0.8 * dot_at(vec3(0.42, 0.5, 0.75), 0.22);
    if (id == BODY) albedo += vec3(0.12, 0.025, 0.0) * ramp(0.0, 0.9, sin(detail.z * 22.0));
    if (id >= LEGS) {  // the wings are clear, bar their veins
        float vein = ramp(0.25, 0.0, abs(sin(atan(detail.z, detail.x + 1.1) * 7.0)));
        glow = mix(seen_at(position) * 0.85 + 0.05 * rainbow(detail.x) + 0.05,
            vec3(0.12, 0.05, 0.01), vein);
        cover = 0.5;
    }
}
