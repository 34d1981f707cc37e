// Percentage-closer soft shadows (Fernando, 2005), from the atlas that shadow_atlas.py draws.

#include "lights.glsl"

uniform sampler2D mc_shadow_depths;
uniform sampler2DShadow mc_shadow_test;
uniform int mc_shadow_columns;
#ifdef MC_TINTED_SHADOWS
uniform sampler2D mc_shadow_tint;
#endif

// Floats, or llvmpipe would unroll the loops.
const float MC_SEARCH_TAPS = 12.0, MC_FILTER_TAPS = 12.0;

// Which of a light's maps holds `p`. Noise hides the step from one cascade to the next.
int mc_shadow_tile(mc_Light light, vec3 p) {
    int tile = light.shadow_tile;
    if (light.kind != MC_A_SPOT && !mc_is_sun(light)) tile += mc_cube_face(p - light.shadow_origin);
#ifdef MC_SUN
    for (int cascade = 0; cascade < 3; cascade++) {
        vec2 place = abs(mc_shadow_views[tile] * vec4(p, 1.0)).xy;
        if (mc_is_sun(light) && max(place.x, place.y) > 0.94 - 0.07 * mc_noise(5.0)) tile++;
    }
#endif
    return tile;
}

float mc_tile_px() {
    return float(textureSize(mc_shadow_depths, 0).x / mc_shadow_columns);
}

// From a tile's clip space to uv in the atlas, and depth.
vec3 mc_shadow_place(int tile, vec4 clip) {
    vec3 place = clip.xyz / max(clip.w, 1e-6) * 0.5 + 0.5;
    float side = mc_tile_px();
    vec2 corner = vec2(tile % mc_shadow_columns, tile / mc_shadow_columns) * side;
    vec2 texel = corner + clamp(place.xy * side, 0.5, side - 0.5);
    return vec3(texel / vec2(textureSize(mc_shadow_depths, 0)), place.z);
}

// The light that comes through at a place in the atlas.
vec3 mc_shadow_tap(vec3 place) {
    vec3 light = vec3(textureLod(mc_shadow_test, place, 0.0));
#ifdef MC_TINTED_SHADOWS
    light *= textureLod(mc_shadow_tint, place.xy, 0.0).rgb;
#endif
    return light;
}

// One tap, for a point in the air.
vec3 mc_hard_shadow(mc_Light light, vec3 p) {
    int tile = mc_shadow_tile(light, p);
    return mc_shadow_tap(mc_shadow_place(tile, mc_shadow_views[tile] * vec4(p, 1.0)));
}

// The share of a light that reaches `p` on a surface with the normal `n`.
vec3 mc_soft_shadow(mc_Light light, vec3 p, vec3 n) {
    int tile = mc_shadow_tile(light, p);
    mat4 view = mc_shadow_views[tile], rows = transpose(view);
    bool is_sun = mc_is_sun(light);
    vec3 to_light = light.shadow_origin - (is_sun ? vec3(0.0) : p), l = normalize(to_light + 1e-9);
    float tile_width = 2.0 * dot(rows[3], vec4(p, 1.0)) / length(rows[0].xyz);
    float texel = tile_width / mc_tile_px(), sun_depths = 2.0 / length(rows[2].xyz);

    // The light is taken for an ellipse. The penumbra is that, scaled by a blocker's `ratio`: its
    // distance from the surface over its distance from the light. For a sun, the divisor is 1.
    mat3 axes = mc_axes(l, light.axis);
    vec2 radii = vec2(light.radius);
    if (light.kind >= MC_A_RECT) radii += abs(vec2(dot(light.axis, axes[0]), dot(light.up, axes[1])));
    radii *= light.shadow_softness;
    float most_ratio = min(is_sun ? 3.0 * tile_width : 1.5,
        0.1 * tile_width / max(max(radii.x, radii.y), 1e-6));

    // Taps lie in the surface's plane and a little above it, or a slope would shadow itself.
    vec4 centre = view * vec4(p + (1.5 * n + 0.5 * l) * texel, 1.0);
    vec3 slide = l / max(dot(l, n), 0.15);
    mat2x4 plane = mat2x4(view * vec4(axes[0] - slide * dot(axes[0], n), 0.0),
        view * vec4(axes[1] - slide * dot(axes[1], n), 0.0));

    float turn = mc_noise(0.0), shift = mc_noise(11.0), ratios = 0.0, blockers = 1e-6;
    float tap = shift;
    do {
        // Most taps are near the middle, where the blockers that touch the surface are.
        float reach = most_ratio * tap * tap / (MC_SEARCH_TAPS * MC_SEARCH_TAPS);
        vec3 place = mc_shadow_place(tile, centre + plane * (mc_spiral(tap, turn) * radii * reach));
        float blocker = textureLod(mc_shadow_depths, place.xy, 0.0).r;
        float ratio = (place.z - blocker) * (is_sun ? sun_depths : 1.0 / max(1.0 - place.z, 1e-7));
        // One that is too close to the surface for its penumbra to reach this far does not count.
        if (ratio > 0.7 * reach) {
            ratios += ratio;
            blockers++;
        }
    } while (++tap < MC_SEARCH_TAPS);
    float ratio = ratios / blockers;
    float depth = is_sun ? ratio : length(to_light) * ratio / (1.0 + ratio);
    radii *= min(ratio, most_ratio);
    // Outer taps rise part of the way to the blocker. In a corner they would be behind the next wall.
    vec4 rise = view * vec4(l * min(3.0 * max(radii.x, radii.y), 0.3 * depth), 0.0);
    // A sharp shadow is still blurred over a texel, but less so up a slope that the light grazes:
    // there those taps would climb through a roof.
    vec2 uphill = (n * axes).xy;
    float squash = 1.0 - min(max(2.5 * dot(l, n), max(radii.x, radii.y) / (1.2 * texel)), 1.0);
    plane -= squash * outerProduct(plane * uphill, uphill);
    radii = max(radii, 1.2 * texel);

    vec3 sum = vec3(0.0);
    tap = shift;
    do {
        vec4 offset = plane * (mc_spiral(tap, turn) * radii) + rise;
        vec3 place = mc_shadow_place(tile, centre + offset * sqrt(tap / MC_FILTER_TAPS));
#if defined MC_TRANSMISSION || defined MC_BLEND_ALPHA
        sum += textureLod(mc_shadow_test, place, 0.0);  // the tint has no depth, and may be its own
#else
        sum += mc_shadow_tap(place);
#endif
    } while (++tap < MC_FILTER_TAPS);
    // Past a sun's last cascade nothing is known.
    bool is_outside = is_sun && any(greaterThan(abs(centre.xyz), vec3(1.0)));
    return is_outside ? vec3(1.0) : sum / MC_FILTER_TAPS;
}
