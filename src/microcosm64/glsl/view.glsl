// The camera. The surface that is being drawn into sets these: the renderer's, or a shadow map.

uniform mat4 view_projection;  // jittered, if the TAA is on
uniform mat4 view_projection_before;  // the last frame's, or this one's after a jump
uniform mat4 inverse_view_projection;
uniform vec3 eye_position;

// The way from the eye through a place on the screen.
vec3 view_ray(vec2 uv) {
    vec4 far = inverse_view_projection * vec4(uv * 2.0 - 1.0, 0.995, 1.0);
    return normalize(far.xyz / far.w - eye_position);
}

// What a fragment shader writes to `layout(location = 1) out vec4 motion` for a thing that moves:
// how far its own movement took it over the screen. The camera's part is worked out from depth.
// The distance lets the renderer tell when something with no motion was drawn over it.
vec4 motion_of(vec3 position, vec3 position_before) {
    vec4 moved = view_projection_before * vec4(position_before, 1.0);
    vec4 still = view_projection_before * vec4(position, 1.0);
    vec2 back_uv = (moved.xy / max(moved.w, 1e-5) - still.xy / max(still.w, 1e-5)) * 0.5;
    return vec4(clamp(back_uv, -1.0, 1.0), (view_projection * vec4(position, 1.0)).w, 1.0);
}
