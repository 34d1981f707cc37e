// Whichever fog there is: a World's, a Daylight's, or none.

#include "ambient.glsl"

#ifdef MC_FOG
#include "fog.glsl"
#else
vec3 mc_inscattered(vec3 p, out vec3 through) {
#ifdef MC_WORLD
    through = vec3(1.0);
    return vec3(0.0);
#else
    vec3 haze = fogged(vec4(0.0), p).rgb;
    through = fogged(vec4(1.0), p).rgb - haze;
    return haze;
#endif
}
#endif
