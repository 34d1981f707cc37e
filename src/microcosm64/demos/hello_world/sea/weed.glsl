// Tufts of sea grass, and groves of kelp that reach for the light.

#include "land.glsl"
#include "../common/frond.glsl"

void placement(inout Copy c, float t) {
    vec4 luck = place_in_colony(c, c.index / FRONDS, 7, 6, 0.4);
    bool is_kelp = luck.y > 0.7 && fract(luck.z * 90.0) > 0.5;
    rosette(c, is_kelp ? 1.0 : 0.045);
    c.color.rgb = is_kelp ? vec3(0.6, 0.55, 0.06) : c.color.rgb + 0.2;
    c.data.xy = is_kelp ? vec2(-0.45, 0.5) : vec2(0.0, 0.1);
    c.axes[1] *= is_kelp ? 13.0 : 1.2;
    if (is_kelp && c.index % FRONDS > 2) c.scale = 0.0;
}
