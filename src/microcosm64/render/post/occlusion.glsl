// Occlusion's part of composite.frag.

uniform sampler2D occlusion_map;
uniform float occlusion;
uniform bool has_occlusion_map;  // contact shadows need it even when `occlusion` is 0

// The four nearest texels at half resolution, of which those on this surface count.
vec2 visibility_at(float depth) {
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

// Sharp shadows on soft bokeh would be specks, so they fade where the picture is `blurred`.
vec3 with_occlusion(vec3 light, float sky_share, float depth, float blurred) {
    vec2 visible = visibility_at(view_depth(depth));
    float kept = mix(visible.y, mix(1.0, visible.x, occlusion), clamp(sky_share, 0.0, 1.0));
    return light * mix(kept, 1.0, blurred);
}
