// Depth of field's part of composite.frag, and what its own passes share. The passes work in texels
// of `bokeh_texel_px` pixels a side.

uniform sampler2D near_map, far_map;
uniform bool has_bokeh;

// The radius of a point's circle of confusion, in texels. It is negative in front of the focus.
float confusion(float depth) {
    return max((1.0 - focus / view_depth(depth)) * far_circle, -largest_circle);
}

// How much of a point is taken from the layers. Their resolution alone blurs by a radius of 1.
float blurred_share(float circle) {
    return smoothstep(0.25, 1.0, abs(circle));
}

// The pixel's own depth picks between sharp and far, so an edge in focus keeps its full resolution.
// The near layer lies over both.
vec3 with_depth_of_field(vec3 light, float depth) {
    vec2 place = uv * scene_size / bokeh_texel_px / vec2(textureSize(far_map, 0));
    vec4 behind = textureLod(far_map, place, 0.0), before = textureLod(near_map, place, 0.0);
    light = mix(light, behind.rgb / behind.a, blurred_share(confusion(depth)));
    return light * (1.0 - before.a) + before.rgb;
}
