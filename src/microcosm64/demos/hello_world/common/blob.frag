// A drop of blue jelly. In its own space it has a radius of 1, and faces +z.

uniform vec3 ahead;
uniform vec3 moved;  // since the last frame
uniform float squash;  // negative stretches it
uniform float milk;  // 1 is the cloudy cell that it starts as
uniform float eyes, wink, joy;
uniform vec2 gaze;
uniform vec3 arms;  // their length, and how far each is raised

in vec3 hull;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 motion;

vec3 unsquashed(vec3 p) {
    return p * exp(squash * vec3(-0.5, 1.0, -0.5));
}

float jelly(vec3 p) {
    p = unsquashed(p);
    p += (0.018 + 0.04 * milk) * sin(p.yzx * 3.0 + time * vec3(4.0, 5.0, 3.3));
    float body = length(p * vec3(1.0 + 0.1 * p.y, 1.08, 1.0 + 0.1 * p.y)) - 1.0;
    vec3 shoulder = vec3(0.75, -0.12, 0.2);
    vec3 reach = vec3(turn(p.x > 0.0 ? arms.y : arms.z) * vec2(0.7 * arms.x, 0.0), 0.15);
    p.x = abs(p.x);
    float arm = smooth_union(capsule_distance(p, shoulder, shoulder + reach, 0.11),
        distance(p, shoulder + reach) - 0.21, 0.15);
    return smooth_union(body, arm + 0.3 * (1.0 - arms.x), 0.1);
}

// Paints a shape, given the distance to it, over what is there.
void ink(float distance, vec3 pigment) {
    float share = ramp(0.008, -0.008, distance);
    albedo = mix(albedo, pigment, share);
    glow = mix(glow, pigment * 0.45, share);
}

void face(vec2 p) {
    const vec3 INK = vec3(0.002, 0.005, 0.03);
    p = p - 0.1 * gaze;
    openness = 0.2 + 0.8 * ramp(0.4, 0.7, length(p));  // or a lamp's reflection makes it a nose
    float side = sign(p.x), blink = ramp(0.09, 0.03, abs(mod(time, 3.3) - 0.1));
    float shut = max(blink, wink * step(0.0, side));
    vec2 eye = (p - vec2(0.34 * side, 0.16)) / max(eyes, 0.01);
    glow = mix(glow, vec3(1.0, 0.25, 0.5) * 0.7,
        0.6 * eyes * ramp(0.17, 0.03, length((p - vec2(0.58 * side, -0.16)) * vec2(0.8, 1.3))));
    if (shut > 0.8) {
        ink(max(abs(length(eye + vec2(0.0, 0.14)) - 0.19) - 0.03, -0.06 - eye.y), INK);
    } else {
        float white = length(eye / vec2(1.0, 1.18 - shut)) - 0.225;
        vec2 pupil = eye - 0.07 * gaze + vec2(0.025 * side, 0.005);
        float iris = max(white, length(pupil / vec2(1.0, 1.15)) - 0.165);
        ink(white - 0.016, INK);
        ink(white, vec3(0.9));
        ink(iris, INK + vec3(0.0, 0.15, 0.5) * ramp(0.0, -0.19, pupil.y));
        ink(max(iris, min(length(pupil - vec2(-0.055, 0.075)) - 0.055,
            length(pupil + vec2(-0.06, 0.07)) - 0.022)), vec3(3.0));
    }
    // The mouth opens downwards from a smile. With no joy at all it is a small round O.
    vec2 mouth = (p + vec2(0.0, 0.2)) / max(eyes, 0.01);
    float lips = length(mouth / vec2(1.0, 0.45 + 0.75 * joy)) - 0.15;
    lips = max(lips, mouth.y - 1.2 * mouth.x * mouth.x + 0.03);
    ink(lips, INK + vec3(0.03, 0.0, 0.0));
    ink(max(lips + 0.015, length(mouth + vec2(0.0, 0.19)) - 0.09), vec3(0.9, 0.15, 0.25));
}

void main() {
    mat3 axes = facing(ahead);
    vec3 ray = normalize(hull - eye_position), local_ray = ray * axes;
    vec3 p = (eye_position - blob.xyz) * axes / blob.w;
    p += local_ray * max(length(p) - 2.0, 0.0);
    float gap;
    for (int step = 0; step < 40 && abs(gap = jelly(p)) > 0.001; step++)
        p += local_ray * gap * 0.85;
    if (gap > 0.01) discard;
    vec2 e = vec2(0.01, 0.0);
    position = blob.xyz + axes * p * blob.w;
    normal = axes * normalize(vec3(jelly(p + e.xyy), jelly(p + e.yxy), jelly(p + e.yyx)) - gap);
    // It bends light on the way in and on the way out, as a ball does.
    vec3 inside = refract(ray, normal, 0.8);
    float depth = -dot(normal, inside), rim = 1.0 + dot(normal, ray);
    vec3 exit = normal + 2.0 * depth * inside;
    vec3 beyond = seen_at(blob.xyz
        + blob.w * (exit + 3.0 * refract(inside, -normalize(exit), 1.24)));
    vec3 tint = mix(vec3(0.003, 0.11, 0.75), vec3(0.25, 0.42, 0.65), milk);
    glow = beyond / (1.0 + 1.5 * beyond) * vec3(0.06, 0.4, 0.75) * (1.0 - 0.3 * milk);
    // Light that has come in from above pools at the bottom, and along the rim.
    glow += tint * (0.2 + 0.5 * rim * rim * rim) + vec3(0.01, 0.28, 0.5)
        * pow(max(-dot(normal, sun_direction) * 0.6 + 0.4, 0.0), 3.0);
    for (int n = 0; n < 9; n++) {
        vec3 bubble = 0.5 * sin(dice(n).xyz * 9.0 + time * 0.3 * dice(n).wxy) - normal;
        float apart = length(cross(bubble, inside))
            / (n < 1 ? 0.06 + 0.25 * milk : 0.035 + 0.003 * float(n));
        glow += vec3(0.2, 0.3, 0.3) * (0.25 + apart * apart) * ramp(1.0, 0.85, apart)
            * (0.07 + 1.3 * milk);
    }
    glow += vec3(0.35, 0.7, 0.8) * power(rim, 4.0);
    id = -1;  // it does not shade itself
    albedo = tint * 0.25;
    roughness = 0.11;
    if (p.z > 0.3 && eyes > 0.02) face(unsquashed(p).xy);
    color = vec4(lit().rgb, 1.0);
    motion = motion_of(position, position - moved);
    motion.a = dimmable_share;
    gl_FragDepth = depth_of(position);
}
