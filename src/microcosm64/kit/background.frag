// The environment, wherever nothing else is drawn, behind the fog. If the environment is a GLSL
// function, this goes after its file.

#include "../render/lighting/air.glsl"

uniform float mc_background;  // 0 to let the clear colour show
uniform float mc_far;

in vec2 uv;
layout(location = 0) out vec4 mc_color;
layout(location = 1) out vec4 motion;

void main() {
    vec3 ray = view_ray(uv), light = mc_environment_color, through;
#if defined MC_HAS_SUN_DISC
    // A probe must not see the disc, since the Sun itself makes the highlights.
    light = mc_environment(ray, 0.0) + light * mc_sun_disc(mc_unturned(ray)) * float(!mc_is_offscreen);
#elif defined MC_ENVIRONMENT
    light *= environment(mc_unturned(ray));
#endif
    vec3 fog_light = mc_inscattered(eye_position + ray * mc_far, through);
    mc_color = vec4(min(light * mc_background * through + fog_light, MC_BRIGHTEST),
        mc_is_offscreen ? mc_far : max(mc_background, 1.0 - luminance(through)));
    motion = vec4(0.0);
}
