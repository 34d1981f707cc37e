// Motion blur's part of composite.frag, after McGuire et al., "A Reconstruction Filter for
// Plausible Motion Blur" (2012): a pixel gathers from whatever is smeared over it.

// For each tile, the longest smear that may reach it. See motion_tiles.frag.
uniform sampler2D tile_map;
uniform float longest_smear_px;

// A third of the frame's movement in all, as with a shutter of 120 degrees.
const float HALF_SHUTTER = 0.17;
const float MOST_TAPS_EACH_WAY = 24.0;

// How far the surface at `place` is smeared each way, in pixels.
vec2 smear_at(vec2 place, float depth) {
    vec2 smear = HALF_SHUTTER * mc_way_back(motion_map, place, depth).xy * scene_size;
    return smear * min(longest_smear_px / (length(smear) + 1e-6), 1.0);
}

vec3 with_motion_blur(vec3 light, float depth) {
    vec2 own = smear_at(uv, depth), longest = textureLod(tile_map, uv, 0.0).xy;
    float reach = max(length(own), length(longest));
    if (reach < 0.5) return light;
    // A surface that is itself fast keeps its own heading, whatever passes near it.
    vec2 heading = normalize(length(own) > 0.5 * reach ? own : longest);
    // Taps that are more than a pixel apart are dithered, or a point would print as a dotted line.
    float spacing = max(reach / MOST_TAPS_EACH_WAY, 1.0);
    float away = mix(spacing, 1.0, pixel_noise(0.0));
    vec4 sum = vec4(0.0);
    do {  // llvmpipe would run the body once more if the test came first
        vec3 lights[2];
        vec2 depths, radii;
        for (int side = 0; side < 2; side++) {
            vec2 place = uv + float(2 * side - 1) * away * heading / scene_size;
            lights[side] = finite_or(textureLod(pixel_map, place, 0.0).rgb, light);
            depths[side] = textureLod(depth_map, place, 0.0).r;
            // What is in front spreads by its own movement. What is behind shows through ours.
            vec2 smear = depths[side] < depth ? smear_at(place, depths[side]) : own;
            radii[side] = abs(dot(smear, heading));
        }
        vec2 weights = clamp(radii + 0.5 - away, 0.0, 1.0) * spacing / max(2.0 * radii, 1.0);
        // Inside an outline the background is a blurred guess. Jimenez (2014) mirrors the weights
        // to blur it outside too, or the outline would still show.
        weights = max(weights, weights.yx * vec2(lessThan(depths.yx, depths)));
        sum += weights.x * vec4(lights[0], 1.0) + weights.y * vec4(lights[1], 1.0);
    } while ((away += spacing) < reach + 0.5);
    return sum.rgb / max(sum.a, 1.0) + light * max(1.0 - sum.a, 0.0);
}
