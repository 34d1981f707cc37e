// One face of a cube round an environment. It goes after the file that defines `environment`.

#include "common.glsl"

in vec2 uv;
out vec4 mc_color;

void main() {
    vec3 light = environment(view_ray(uv));
    mc_color = vec4(any(isnan(light)) ? vec3(0.0) : clamp(light, 0.0, MC_BRIGHTEST), 1.0);
}
