// For a post effect's fragment shader, which `PostFrame.apply` draws. That sets these uniforms, and
// those of `<view.glsl>` if you include it. A `place` is in uv: (0, 0) at the picture's bottom left
// and (1, 1) at its top right.

#include <color.glsl>

// The picture so far. It is linear RGB in the "linear" stage, and display colour from 0 to 1 in the
// later ones.
uniform sampler2D color_map;
// The scene's depth buffer, from 0 at the near plane to 1 at the far one, and what its shaders
// wrote with `motion_of`. Read them with `depth_at` and `motion_at`.
uniform sampler2D depth_map, motion_map;
#ifndef MC_HAS_LENS
// The camera's clipping distances, in world units.
uniform float near, far;
// From this frame's clip space to the last frame's.
uniform mat4 reprojection;
#endif

// This pixel's place, in uv.
in vec2 uv;
// The effect's result, in the same colour space as `color_map`.
out vec4 color;

// Turns a value of the depth buffer, from 0 to 1, into a distance along the view's axis in world
// units.
float view_depth(float depth) {
    return near * far / (far - depth * (far - near));
}

// The distance along the view's axis to the surface at `place`, in world units. Where there is no
// surface, it is `far`.
float depth_at(vec2 place) {
    return view_depth(textureLod(depth_map, place, 0.0).r);
}

// The way back to where a pixel's surface was in the last frame, in uv, and its view depth then.
vec3 mc_way_back(sampler2D motion_map, vec2 place, float depth) {
    vec4 before = reprojection * vec4(vec3(place, depth) * 2.0 - 1.0, 1.0);
    float here = view_depth(depth);
    vec3 own = textureLod(motion_map, place, 0.0).xyz;
    own *= float(abs(own.z - here) < 0.01 * here);  // or it is that of something behind
    vec2 back = before.xy / before.w * 0.5 + 0.5 - place + own.xy;
    return before.w > 0.0 && is_finite(back.xyy) ? vec3(back, before.w * here)
        : vec3(0.0, 0.0, here);
}

// How far the surface at `place` has moved over the screen since the last frame, in uv. It counts
// both the camera's movement and the surface's own.
vec2 motion_at(vec2 place) {
    return -mc_way_back(motion_map, place, textureLod(depth_map, place, 0.0).r).xy;
}
