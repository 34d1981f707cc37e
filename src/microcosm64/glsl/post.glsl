// For a post effect's pass, which `PostFrame.apply` draws. That sets these, and those of <view.glsl>.

#include <color.glsl>

uniform sampler2D color_map;  // the picture so far
uniform sampler2D depth_map, motion_map;  // read them with depth_at and motion_at
#ifndef MC_HAS_LENS
uniform float near, far;  // the camera's clipping distances
uniform mat4 reprojection;  // from this frame's clip space to the last one's
#endif

in vec2 uv;
out vec4 color;

// A value of the depth buffer, as a distance along the view's axis.
float view_depth(float depth) {
    return near * far / (far - depth * (far - near));
}

// The distance along the view's axis to the surface at a place in uv. Where there is none, it is `far`.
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

// How far the surface at a place has moved over the screen since the last frame, in uv.
// It counts the camera's movement and the thing's own.
vec2 motion_at(vec2 place) {
    return -mc_way_back(motion_map, place, textureLod(depth_map, place, 0.0).r).xy;
}
