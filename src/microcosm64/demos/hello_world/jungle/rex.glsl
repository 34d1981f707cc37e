// The tyrannosaurus.

#include "../common/common.glsl"
#include "gait.glsl"

const int THIGH = 1, SHIN = 2, FOOT = 3, JAW = 4, IVORY = 16;
const vec3 HIP = vec3(0.0, 2.9, 0.0), KNEE = vec3(0.0, 1.85, 0.65), ANKLE = vec3(0.0, 0.9, -0.25);

uniform float pace;  // steps a second
uniform float scene_time, stare, snort;

void placement(inout Copy c, float t) {
    c.data.x = steps + pace * (t - scene_time);
    c.position = REX_START - X * c.data.x * STRIDE;
    c.axes = facing(-X);
}

// Where the knee is, if both bones of a leg are as long as its thigh.
vec3 two_bone_ik(vec3 hip, vec3 ankle) {
    const float BONE = 1.273;
    vec3 down = ankle - hip;
    return hip + down * 0.48
        + cross(down, X) * sqrt(max(BONE * BONE / dot(down, down) - 0.25, 0.0));
}

// Takes a point along with a bone, as that moves from one pair of joints to another.
vec3 carried(vec3 p, vec3 top, vec3 bottom, vec3 new_top, vec3 new_bottom) {
    bottom -= top;
    new_bottom -= new_top;
    return new_top + rotation(X, atan(new_bottom.z, -new_bottom.y) * -1.0
        + atan(bottom.z, -bottom.y)) * (p - top);
}

void shape(inout Vertex v) {
    // Muscle, on all but the head and the limbs' ends.
    v.position += v.normal * 0.05 * billows(v.position * vec3(1.0, 0.7, 1.4), 2) * ramp(3.3, 2.8,
        v.position.z) * ramp(0.5, 2.0, v.position.y);
}

void animate(inout Vertex v, Copy c, float t) {
    vec3 p = v.position;
    float sink = -0.1 * sin(c.data.x * TAU + 0.6) - 0.03 * sin(t * 2.0);
    int bone = v.bone % IVORY;
    if (bone > 0 && bone < JAW) {
        // A foot stays planted for one step and swings for the next. The knee follows from that.
        float phase = fract((c.data.x + step(0.0, -p.x)) * 0.5 + 0.5),
            swing = ramp(0.5, 1.0, phase);
        vec3 hip = HIP + Y * sink, ankle = ANKLE + vec3(0.0, 0.6 * sin(swing * PI),
            (2.0 * (swing - phase) + 0.5) * STRIDE);
        vec3 knee = two_bone_ik(hip, ankle);
        p = bone == THIGH ? carried(p, HIP, KNEE, hip, knee) : bone == SHIN
            ? carried(p, KNEE, ANKLE, knee, ankle)
            : ankle + rotation(X, 0.6 * sin(swing * PI)) * (p - ANKLE);
    } else {
        float neck = ramp(1.2, 3.3, p.z), tail = max(-p.z, 0.0);
        if (bone == JAW) p = bent(p, vec3(0.0, 3.85, 3.2), X, 0.33 * stare + 0.2 * snort - 0.15);
        p = bent(p, vec3(0.0, 3.4, 2.2), X,
            neck * (0.04 * cos(c.data.x * TAU) + 0.3 * stare - 0.15 * snort));
        p = bent(p, 1.7 * Z, Y, ramp(0.0, 3.3, p.z) * stare * 0.75);
        p.xy += vec2(0.025 * tail * tail * sin(t * 1.6 - tail * 0.5) + 0.08 * sin(c.data.x * PI),
            sink * (1.0 - tail * 0.4));
    }
    v.position = p;
    v.data.xy = vec2(v.bone >= IVORY, v.normal.y);
}

void surface(inout Surface s) {
    vec3 p = s.local_position;
    vec4 skin = triplanar(p * 0.35, s.normal * facing(-X));
    float tooth = ramp(0.55, 0.85, vertex_data.x),
        back = ramp(-0.7, 0.2, vertex_data.y + skin.b - 0.5);
    float folds = mix(abs(sin(p.z * 9.0 + p.y * 4.0 + skin.b * 5.0)), 0.7, 0.7 * back);
    float stripe = ramp(0.2, 0.8, sin(p.z * 5.0 + skin.b * 7.0) + (p.y - 3.2) * 0.7);
    float gums = step(3.5, p.z) * max(ramp(0.05, 0.3, vertex_data.x),
        ramp(0.16, 0.1, abs(p.y - 3.72)) * ramp(0.6, 0.9, abs(vertex_data.y)));
    s.color = mix(vec3(0.6, 0.45, 0.28), mix(vec3(0.33, 0.17, 0.07), vec3(0.05, 0.05, 0.05),
        stripe), back) * (0.25 + 0.5 * skin.g + 0.6 * skin.r) * (0.45 + 0.6 * sqrt(folds));
    s.color = mix(mix(s.color, vec3(0.1, 0.03, 0.025), gums), vec3(0.9, 0.8, 0.6), tooth);
    s.bump = (0.012 * min(skin.g, 0.4) + 0.05 * folds + 0.04 * skin.r) * (1.0 - tooth);
    s.roughness = 0.42;
    // Scales catch a low sun along the outline that is turned to it, and the sand lights the rest.
    s.emission = sunlight * ((0.2 + skin.g) * pow(grazing(s), 2.5)
        * ramp(-0.3, 0.3, dot(s.normal, sunward + 0.3 * Y)) + s.color * 0.06 * (1.0 - s.normal.y));
    s.ambient_occlusion = 0.45 + 0.4 * s.normal.y * s.normal.y;
    paint_eye(s, vec3(0.42, 4.38, 3.69), 0.04, vec3(0.4, 0.12, 0.01));
}
