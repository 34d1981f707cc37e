// Reads the shadow map of an `mc.SunShadow`, whose `uniforms` set these.

// Depth as the sun sees it, from 0 to 1, with a comparing sampler.
uniform sampler2DShadow shadow_map;
// From world space to the map's uv and depth, each from 0 to 1.
uniform mat4 shadow_matrix;
// The width of one texel of the map, in world units.
uniform float shadow_texel;

// The share of the sun that reaches `position`, from 0 in shadow to 1, for any map. `map`, `matrix`
// and `width` are as the three uniforms. `position` and the unit `normal` are in world space. It
// filters over a box of 3x3 texels. Outside the map it gives 1.
float sun_visibility(sampler2DShadow map, mat4 matrix, float width, vec3 position, vec3 normal) {
    // Lifted off the surface by the filter's reach, or a slope would shadow itself.
    vec3 place = (matrix * vec4(position + normal * width * 2.4, 1.0)).xyz;
    float inside = 1.0 - smoothstep(0.46, 0.5, max(abs(place.x - 0.5), abs(place.y - 0.5)));
    if (inside == 0.0) return 1.0;
    // Each tap reads 2x2 of the box's 4x4 texels, from where the GPU's filter weighs them rightly.
    vec2 size = vec2(textureSize(map, 0)), corner = round(place.xy * size);
    float lit = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec2 side = vec2(tap & 1, tap >> 1) * 2.0 - 1.0;
        vec2 weight = 1.5 + side * (place.xy * size - corner);
        vec2 at = (corner + side * (1.5 - 1.0 / weight)) / size;
        lit += weight.x * weight.y * textureLod(map, vec3(at, min(place.z, 1.0) - 2e-4), 0.0);
    }
    return mix(1.0, lit / 9.0, inside);
}

// The same for the map in the uniforms, from a `position` and a unit `normal` in world space.
float sun_visibility(vec3 position, vec3 normal) {
    return sun_visibility(shadow_map, shadow_matrix, shadow_texel, position, normal);
}
