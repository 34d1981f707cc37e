// The sky from the landing site, baked at load for `baked_sky`. It is finest towards the sun.

#include "weather.glsl"

in vec2 uv;
out vec4 color;

void main() {
    set_planet();
    vec3 ray = lathe(0.5 - asin(uv.x * 2.0 - 1.0) / PI, sqrt(1.0 - pow(uv.y, 4.0)), uv.y * uv.y);
    vec3 through, light = planet_sky(Y * (PLANET_KM + 0.01), ray, 999.0, LOW_SUN,
        0.3 + 0.4 * fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))), through);
    color = vec4(light * SUN_LIGHT, through.r);
}
