// Trunks, on buttress roots.

#include "world.glsl"

vec4 home() {
    vec4 place = tree(id);
    return vec4(place.xyz + vec3(0.0, 9.0, 0.0), sign(place.w) * 6.0);
}

vec3 shape(vec2 uv, float t) {
    vec4 place = tree(id), luck = dice(id);
    float y = uv.y * uv.y * uv.y * (tree_height(place.w) - 1.5) + uv.y * 2.0 - 0.3,
        angle = uv.x * TAU;
    float buttress = power(0.5 + 0.5 * cos(angle * 5.0), 3.0)
        * (1.0 + 0.4 * sin(angle * 2.0 + luck.x * 9.0));
    float radius = place.w * (0.95 - y * 0.025 + exp(-y * 0.55 / sqrt(place.w))
        * (0.1 + 1.7 * buttress * (id < 2 ? 0.6 : 1.0)) + 0.09 * buttress) * ramp(1.01, 0.85, uv.y);
    vec2 round = vec2(radius, 0.0)
        * turn(angle + luck.y * 9.0 + 0.15 * radius * sin(radius * 3.0) + y * 0.1);
    detail = vec4(place.w * cos(angle), y, place.w * sin(angle), buttress);
    return place.xyz + vec3(round + 0.025 * y * sin(y * 0.2 + luck.zw * 9.0), y).xzy;
}

void paint() {
    float bark = texture(grit, vec2(spot.x, position.y * 0.03)).r, lichen = clouds(position * 1.7);
    // Furrows run up it, and wander.
    float furrow = ramp(0.0, 0.25, abs(grain(detail.xyz * vec3(5.0, 0.35, 5.0) + lichen) - 0.5));
    bark = mix(bark, furrow, 0.55);
    albedo = mix(vec3(0.13, 0.075, 0.04) * (0.05 + 2.6 * bark * bark), vec3(0.3, 0.32, 0.24) * bark,
        0.6 * ramp(0.58, 0.64, lichen));
    albedo = mix(albedo, vec3(0.07, 0.17, 0.015) * (0.4 + grain(position * 30.0)),
        ramp(0.48, 0.28, lichen + 0.05 * min(position.y, 11.0 - position.y) - 0.35 * normal.y));
    albedo *= 0.5 + clouds(position * vec3(9.0, 3.0, 9.0));
    relief = 0.1 * bark;
    openness = 0.55 + 0.45 * max(detail.w, ramp(0.0, 3.0, position.y));
    roughness = 0.8;
}
