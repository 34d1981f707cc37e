// Motion blur's part of composite.frag.

uniform float motion_reach;  // as a share of the width

// A third of the frame's movement in all, as with a shutter of 120 degrees.
vec3 with_motion_blur(vec3 light, float depth) {
    vec2 reach = 0.17 * mc_way_back(motion_map, uv, depth).xy;
    float reach_px = length(reach * scene_size);
    float allowed_px = min(reach_px, motion_reach * scene_size.x);
    // Capped as a float: Mesa would unroll a loop to an integer cap, and llvmpipe run all of it.
    int taps = int(min(allowed_px + 0.5, 16.0));
    if (taps == 0) return light;
    int tap = 1;
    do {  // llvmpipe would run the body once more if the test came first
        vec2 offset = reach * (allowed_px / reach_px * float(tap) / float(taps));
        light += scene_at(uv + offset) + scene_at(uv - offset);
    } while (++tap <= taps);
    return light / float(2 * taps + 1);
}
