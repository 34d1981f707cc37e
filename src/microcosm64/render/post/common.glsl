// What the post passes share. The block `Lens` is declared by the renderer.

#include <color.glsl>
#include "../../gl/half_float.glsl"

// The bloom adds up six levels, so it is stored this much dimmer, to fit in half floats.
const float BLOOM_HEADROOM = 8.0;

uniform sampler2D depth_map;

in vec2 uv;
out vec4 color;

// The distance along the view's axis.
float view_depth(float depth) {
    return near * far / (far - depth * (far - near));
}

float depth_at(vec2 place) {
    return view_depth(textureLod(depth_map, place, 0.0).r);
}

// The radius of a point's blur, in the scene's pixels. It is negative in front of the focus.
float confusion(float depth) {
    return max(1.0 - focus / depth, -1.0) * blur_radius_px;
}

// The way back to where this pixel's surface was in the last frame, in uv and in view depth.
vec3 way_back(sampler2D motion_map, vec2 place, float depth) {
    vec4 before = reprojection * vec4(vec3(place, depth) * 2.0 - 1.0, 1.0);
    float here = view_depth(depth);
    vec3 own = textureLod(motion_map, place, 0.0).xyz;
    own *= float(abs(own.z - here) < 0.01 * here);  // or it is that of something behind
    vec2 back = before.xy / before.w * 0.5 + 0.5 - place + own.xy;
    return before.w > 0.0 && is_finite(back.xyy) ? vec3(back, before.w * here)
        : vec3(0.0, 0.0, here);
}

// Jimenez's interleaved gradient noise, which moves on with each frame for the TAA to average.
float pixel_noise(float salt) {
    vec2 pixel = gl_FragCoord.xy + 5.588238 * (noise_step + salt);
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}
