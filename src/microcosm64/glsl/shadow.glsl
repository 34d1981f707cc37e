// Reading a SunShadow, whose `uniforms` set these.

uniform sampler2DShadow shadow_map;
uniform mat4 shadow_matrix;  // from the world to the map's uv and depth
uniform float shadow_texel;  // how wide a texel is in the world

// How much of the sun reaches a point: 3x3 taps, each of which the GPU filters again.
float sun_visibility(sampler2DShadow map, mat4 matrix, float width, vec3 position, vec3 normal) {
    // Lifted off the surface by the filter's reach, or a slope would shadow itself.
    vec3 place = (matrix * vec4(position + normal * width * 2.4, 1.0)).xyz;
    float inside = 1.0 - smoothstep(0.46, 0.5, max(abs(place.x - 0.5), abs(place.y - 0.5)));
    if (inside == 0.0) return 1.0;
    vec2 texel = 1.0 / vec2(textureSize(map, 0));
    float lit = 0.0;
    for (int tap = 0; tap < 9; tap++) {
        vec2 offset = vec2(tap % 3 - 1, tap / 3 - 1) * texel;
        lit += textureLod(map, vec3(place.xy + offset, min(place.z, 1.0) - 2e-4), 0.0);
    }
    return mix(1.0, lit / 9.0, inside);
}

float sun_visibility(vec3 position, vec3 normal) {
    return sun_visibility(shadow_map, shadow_matrix, shadow_texel, position, normal);
}
