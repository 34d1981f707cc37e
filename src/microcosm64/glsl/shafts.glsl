// The fragment shader for `mc.Shafts`, with its `main`. The shader that includes it defines
// `scattered`.

#include <view.glsl>

// The scene's depth buffer, from 0 to 1. Each ray stops at the surface in it.
uniform sampler2D scene_depth;
// The farthest that a ray is marched, in world units: the `reach` of the `Shafts`.
uniform float shafts_reach;

// This pixel's place, from (0, 0) at the bottom left to (1, 1) at the top right.
in vec2 uv;
// The light that was gathered along the ray, in linear RGB.
out vec4 shafts;

// The light that the air at `place` sends to the eye, in linear RGB per world unit of length.
// `place` and the unit `ray` from the eye are in world space. `far` is the distance from the eye to
// `place`.
vec3 scattered(vec3 place, vec3 ray, float far);

// Sums `scattered` at 28 steps along this pixel's ray, into `shafts`.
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
