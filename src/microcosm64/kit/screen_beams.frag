// Every light's beams, along this pixel's ray as far as the scene's depth.

#include "../render/lighting/air.glsl"

uniform sampler2D mc_scene_depth;

in vec2 uv;
out vec4 mc_color;

void main() {
    vec4 end = inverse_view_projection
        * vec4(vec3(uv, textureLod(mc_scene_depth, uv, 0.0).r) * 2.0 - 1.0, 1.0);
    mc_color = vec4(0.0);
    for (int index = 0; index < mc_light_count; index++)
        mc_color.rgb += mc_beam(mc_light(index), eye_position, view_ray(uv),
            distance(end.xyz / end.w, eye_position));
}
