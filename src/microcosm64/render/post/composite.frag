// The lens's faults, every effect's result, and the grade: from linear light to display values.
// An effect that is off is not even read: its target may hold anything, and NaN times 0 is NaN.

#include "common.glsl"

uniform sampler2D scene, motion_map, occlusion_map, bokeh_map, bloom_map, light_map;
uniform float aberration, motion_reach, bloom, light_amount;
uniform float occlusion;  // negative if there are no contact shadows either
uniform int tone_map;
uniform float exposure, saturation, split_tone, vignette, fade, white;

vec3 own_light;

vec3 scene_at(vec2 place) {
    return finite_or(textureLod(scene, place, 0.0).rgb, own_light);
}

// Red and blue are each spread over a band. Shifted whole, they would draw sharp coloured lines.
vec3 fringes() {
    vec2 shift = (uv - 0.5) * aberration * 0.004;
    float red = scene_at(uv - shift).r + scene_at(uv - 0.5 * shift).r;
    float blue = scene_at(uv + shift).b + scene_at(uv + 0.5 * shift).b;
    return vec3(0.5 * red, own_light.g, 0.5 * blue);
}

// A third of the frame's movement in all, as with a shutter of 120 degrees.
vec3 smeared(vec3 light, float depth) {
    vec2 reach = 0.17 * way_back(motion_map, uv, depth).xy;
    float reach_px = length(reach * scene_size);
    float allowed_px = min(reach_px, motion_reach * scene_size.x);
    int taps = min(int(allowed_px + 0.5), 16);
    if (taps == 0) return light;
    int tap = 1;
    do {  // llvmpipe would run the body once more if the test came first
        vec2 offset = reach * (allowed_px / reach_px * float(tap) / float(taps));
        light += scene_at(uv + offset) + scene_at(uv - offset);
    } while (++tap <= taps);
    return light / float(2 * taps + 1);
}

// The four nearest texels at half resolution, of which those on this surface count.
vec2 reaching_light(float depth) {
    vec2 place = (gl_FragCoord.xy - 0.5) / 2.0;
    ivec2 last = textureSize(occlusion_map, 0) - 1;
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 4; tap++) {
        ivec2 corner = ivec2(tap & 1, tap >> 1), texel = min(ivec2(place) + corner, last);
        vec2 nearness = 1.0 - abs(vec2(corner) - fract(place));
        float apart = abs(view_depth(texelFetch(depth_map, texel * 2, 0).r) - depth) / depth;
        float weight = (nearness.x * nearness.y + 0.01) / (apart + 0.002);
        sum += weight * vec3(texelFetch(occlusion_map, texel, 0).rg, 1.0);
    }
    return sum.xy / sum.z;
}

vec3 graded(vec3 light) {
    vec3 shown = min(light *= exposure, 1.0);
    if (tone_map == 0) shown = tonemap_filmic(light);
    if (tone_map == 1) shown = tonemap_agx(light);
    if (tone_map == 2) shown = tonemap_neutral(light);
    float level = luminance(shown);
    shown = max(mix(vec3(level), shown, saturation), 0.0);
    // It is nothing at black and at white, which stay pure.
    shown *= 1.0 + split_tone * vec3(0.07, 0.01, -0.09) * (2.0 * sqrt(level) - 1.0) * (1.0 - level);
    shown *= 1.0 - vignette * smoothstep(0.05, 0.5, dot(uv - 0.5, uv - 0.5));
    return mix(to_display(min(shown, 1.0)) * fade, vec3(1.0), white);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 pixel = texelFetch(scene, texel, 0);
    if (!is_light(pixel.rgb + pixel.a)) {
        vec3 beside = texelFetch(scene, ivec2(abs(texel.x - 1), texel.y), 0).rgb;
        pixel = vec4(finite_or(beside, vec3(0.0)), 1.0);
    }
    vec3 light = own_light = clamp(pixel.rgb, 0.0, HALF_MAX);
    float depth = texelFetch(depth_map, texel, 0).r, blurred = 0.0;
    if (aberration > 0.0) light = fringes();
    if (motion_reach > 0.0) light = smeared(light, depth);
    if (blur_radius_px > 0.0) {
        // A blurred foreground spills over what is behind it, or it would have a hard outline.
        vec4 bokeh = textureLod(bokeh_map, uv, 0.0);
        blurred = max(smoothstep(1.0, 4.0, abs(confusion(view_depth(depth)))),
            min(5.0 * bokeh.a, 1.0));
        light = mix(light, bokeh.rgb, blurred);
    }
    if (occlusion >= 0.0) {
        // Alpha is the sky's share of the light. Sharp shadows on soft bokeh would be specks.
        vec2 reaching = reaching_light(view_depth(depth));
        float kept = mix(reaching.y, mix(1.0, reaching.x, occlusion), clamp(pixel.a, 0.0, 1.0));
        light *= mix(kept, 1.0, blurred);
    }
    if (light_amount > 0.0) {
        light += light_amount * finite_or(textureLod(light_map, uv, 0.0).rgb, vec3(0.0));
    }
    if (bloom > 0.0) light += bloom * BLOOM_HEADROOM * textureLod(bloom_map, uv, 0.0).rgb;
    color = vec4(graded(light), 1.0);
}
