// The fragment shader for Shafts. What includes it defines scattered().

#include <view.glsl>

uniform sampler2D scene_depth;
uniform float shafts_reach;

in vec2 uv;
out vec4 shafts;

// The light that a unit of length at that place, and that far from the eye, sends to the eye.
vec3 scattered(vec3 place, vec3 ray, float far);

void main() {
    const float STEPS = 28.0;
    vec4 end = inverse_view_projection
        * vec4(vec3(uv, textureLod(scene_depth, uv, 0.0).r) * 2.0 - 1.0, 1.0);
    vec3 ray = view_ray(uv);
    float stride = min(distance(end.xyz / end.w, eye_position), shafts_reach) / STEPS;
    shafts = vec4(0.0);
    // Each pixel starts at another offset, and the blur then hides the steps.
    for (float n = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))); n < STEPS; n++)
        shafts.rgb += scattered(eye_position + ray * n * stride, ray, n * stride) * stride;
}
