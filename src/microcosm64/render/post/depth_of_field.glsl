// Depth of field's part of composite.frag, and what its own passes share.

uniform sampler2D bokeh_map;

// The radius of a point's circle of confusion, in the scene's pixels. It is negative in front of
// the focus.
float confusion(float depth) {
    return max(1.0 - focus / depth, -1.0) * blur_radius_px;
}

// `blurred` gets the share of the result that is bokeh.
vec3 with_depth_of_field(vec3 light, float depth, inout float blurred) {
    // A blurred foreground spills over what is behind it, or it would have a hard outline.
    vec4 bokeh = textureLod(bokeh_map, uv, 0.0);
    blurred = max(smoothstep(1.0, 4.0, abs(confusion(view_depth(depth)))), min(5.0 * bokeh.a, 1.0));
    return mix(light, bokeh.rgb, blurred);
}
