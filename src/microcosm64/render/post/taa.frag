// Folds this frame's jittered samples into the history, which may be larger than the frame.
// The history's alpha is the brightest that each pixel has lately been.

#include "common.glsl"

uniform sampler2D history, motion_before, depth_before;
uniform vec2 jitter_px;

// In the jitter's eight frames, a peak falls by less than the margin that a new light must have.
const float PEAK_DECAY = 0.05, PEAK_MARGIN = 0.35;
// A ring round a spark, with taps a pixel apart. Each is turned from the last by the golden angle,
// so that something large is met within a few.
const float RING_PX = 6.0;
const int RING_TAPS = 34;
const mat2 RING_STEP = mat2(-0.737, 0.676, -0.676, -0.737);

// Catmull-Rom from five bilinear taps. A plain fetch would blur a little more in every frame.
vec4 history_at(vec2 place) {
    vec2 size = vec2(textureSize(history, 0));
    vec2 centre = floor(place * size - 0.5) + 0.5, t = place * size - centre, s = 1.0 - t;
    vec2 before = -0.5 * t * s * s, after = -0.5 * s * t * t, middle = 1.0 - before - after;
    vec2 inner = (centre + (t * t * (3.0 - 2.0 * t) - before) / middle) / size;
    vec2 low = (centre - 1.0) / size, high = (centre + 2.0) / size;
    vec4 sum = textureLod(history, inner, 0.0) * middle.x * middle.y
        + textureLod(history, vec2(low.x, inner.y), 0.0) * before.x * middle.y
        + textureLod(history, vec2(high.x, inner.y), 0.0) * after.x * middle.y
        + textureLod(history, vec2(inner.x, low.y), 0.0) * middle.x * before.y
        + textureLod(history, vec2(inner.x, high.y), 0.0) * middle.x * after.y;
    return sum / (middle.x + middle.y - middle.x * middle.y);
}

// Whether the last frame had nothing at this depth there. An edge whose depth only flips with the
// jitter keeps its history, since both of its depths are among the sixteen.
bool was_hidden(vec2 place, float depth) {
    vec4 a = textureGatherOffset(depth_before, place, ivec2(-1, -1));
    vec4 b = textureGatherOffset(depth_before, place, ivec2(1, -1));
    vec4 c = textureGatherOffset(depth_before, place, ivec2(-1, 1));
    vec4 d = textureGatherOffset(depth_before, place, ivec2(1, 1));
    vec4 least = min(min(a, b), min(c, d)), most = max(max(a, b), max(c, d));
    return depth < 0.97 * view_depth(min(min(least.x, least.y), min(least.z, least.w)))
        || depth > 1.03 * view_depth(max(max(most.x, most.y), max(most.z, most.w)));
}

// Whether a moving surface is a speck: all of the ring around it is further off.
bool is_speck(vec3 surface, bool may_be) {
    vec2 away = vec2(RING_PX, 0.0);
    int tap = 0;
    do {  // it stops at once for nearly every pixel
        may_be = may_be && depth_at(surface.xy + away / scene_size) > 1.01 * view_depth(surface.z);
        away *= RING_STEP;
    } while (may_be && ++tap < RING_TAPS);
    return may_be;
}

// Whether a light is small, or thin: little of the ring around it passes `level`. The advancing
// edge of something large is new light too, and must stay smooth.
bool is_alone(float level, bool may_be) {
    vec2 away = vec2(RING_PX, 0.0);
    int tap = 0, others = 0;
    do {
        others += int(brightness(textureLod(pixel_map, uv + away / scene_size, 0.0).rgb) > level);
        may_be = may_be && others <= RING_TAPS / 4;
        away *= RING_STEP;
    } while (may_be && ++tap < RING_TAPS);
    return may_be;
}

void main() {
    vec2 place = uv * scene_size, nearest = floor(place - jitter_px) + 0.5;
    float magnified = float(textureSize(history, 0).y) / scene_size.y;
    vec3 least = vec3(1.0), most = vec3(0.0), mean = vec3(0.0), squares = vec3(0.0);
    // The filter is exp(-5 d^2). Over the middle tap's weight, each axis needs only one `exp`.
    vec2 miss = nearest + jitter_px - place, lean = exp(10.0 * miss);
    vec2 weights[] = vec2[](exp(-5.0) * lean, vec2(1.0), exp(-5.0) / lean);
    vec4 centre = vec4(0.0);
    vec4 front = vec4(uv, 2.0, 0.0);  // its place, depth and brightness
    for (int tap = 0; tap < 9; tap++) {
        vec2 pixel = nearest + vec2(tap % 3 - 1, tap / 3 - 1);
        vec3 seen = fetch(pixel_map, pixel).rgb;
        least = min(least, seen);
        most = max(most, seen);
        mean += seen;
        squares += seen * seen;
        centre += weights[tap % 3].x * weights[tap / 3].y * vec4(seen, 1.0);
        // An edge moves with the thing in front.
        float depth = tap % 2 == 0 ? fetch(depth_map, pixel).r : 2.0;
        if (depth < front.z) front = vec4(pixel / scene_size, depth, brightness(seen));
    }
    mean /= 9.0;
    // Sharpened in luma only: in each channel it would deepen every colour fringe.
    vec3 fresh = centre.rgb / centre.a;
    fresh = clamp(fresh + 0.15 * luminance(fresh - mean), least, most);

    vec3 back = mc_way_back(motion_map, front.xy, front.z);
    vec2 before = uv + back.xy;
    vec4 old = history_at(before);
    vec3 spread = sqrt(max(squares / 9.0 - mean * mean, 0.0));
    // The clip is what stops ghosts. The box always holds this frame's own colour.
    vec3 low = min(max(least, mean - 1.5 * spread), fresh);
    vec3 high = max(min(most, mean + 1.5 * spread), fresh);
    vec3 clipped = clamp(old.rgb, low, high);

    miss *= magnified;
    float share = 0.07 * exp(-dot(miss, miss));
    share += 0.5 * smoothstep(0.5, 3.0, distance(old.rgb, clipped) / (length(spread) + 0.01));
    share += min(0.04 * length(back.xy * scene_size), 0.4);
    if (was_hidden(before, back.z)) share = max(share, 0.8);
    // Something that moved has just left this place, whatever its depth was.
    float leaving = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec2 beside = before + (vec2(tap & 1, tap >> 1) * 2.0 - 1.0) / scene_size;
        leaving = max(leaving, length(textureLod(motion_before, beside, 0.0).xy * scene_size));
    }
    float moving = length(textureLod(motion_map, front.xy, 0.0).xy * scene_size);
    share = max(share, smoothstep(0.25, 1.0, leaving - 2.0 * moving));
    if (before != clamp(before, 0.0, 1.0)) share = 1.0;
    // A young history is a plain average, or its first frame's stair steps would linger.
    share = clamp(share, 1.0 / (history_frames + 1.0), 1.0);
    // Where the history starts over, the jitter may bring any neighbour here next.
    if (share == 1.0) old.a = brightness(most);

    // The average would put out a spark, so that is shown as it was drawn. With no motion vector,
    // it is light where none has lately been: the jitter brings back a fine detail that is still.
    vec3 own = fetch(pixel_map, nearest).rgb;
    float level = brightness(own), dimmest = brightness(least);
    float spark = smoothstep(0.1, 0.2, level - old.a - PEAK_MARGIN * (level - dimmest));
    if (!is_alone(mix(dimmest, level, 0.25), spark > 0.0)) spark = 0.0;
    if (is_speck(front.xyz, moving > 0.1 && front.w > dimmest + 0.2)) spark = 1.0;
    color.rgb = mix(mix(clipped, fresh, share), own, spark);
    color.a = max(level, mix(old.a, level, PEAK_DECAY));
}
