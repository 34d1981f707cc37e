// The camera. The surface that is being drawn into sets these uniforms. A shadow map sets only
// `view_projection`, which is then the sun's.

// From world space to clip space. It is jittered while the TAA is on.
uniform mat4 view_projection;
// From world space to the last frame's clip space. After a jump in time it is this frame's.
uniform mat4 view_projection_before;
// From clip space to world space: the inverse of `view_projection`.
uniform mat4 inverse_view_projection;
// The camera's position, in world space.
uniform vec3 eye_position;

// The unit direction in world space from the eye through `uv`, which is (0, 0) at the screen's
// bottom left and (1, 1) at its top right.
vec3 view_ray(vec2 uv) {
    vec4 far = inverse_view_projection * vec4(uv * 2.0 - 1.0, 0.995, 1.0);
    return normalize(far.xyz / far.w - eye_position);
}

// What the fragment shader of a moving surface writes to `layout(location = 1) out vec4 motion`,
// from its world-space positions in this frame and the last. xy is the way back to where it was on
// the screen, in uv, by its own movement alone: the camera's part is worked out from depth. z is
// its distance along the view's axis, by which the renderer tells when something with no motion was
// drawn over it. Alpha is the share of the pixel's light that ambient occlusion and contact shadows
// may dim. It is 1 here: lower it for light that is fog or emission.
vec4 motion_of(vec3 position, vec3 position_before) {
    vec4 moved = view_projection_before * vec4(position_before, 1.0);
    vec4 still = view_projection_before * vec4(position, 1.0);
    vec2 back_uv = (moved.xy / max(moved.w, 1e-5) - still.xy / max(still.w, 1e-5)) * 0.5;
    return vec4(clamp(back_uv, -1.0, 1.0), (view_projection * vec4(position, 1.0)).w, 1.0);
}
