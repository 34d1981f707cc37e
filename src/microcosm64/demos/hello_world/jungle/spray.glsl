// A burst of drops, or of the sand that a foot kicks up, in the sun.

#include "../common/common.glsl"

uniform vec4 burst;  // where, and how large
uniform float age;

void placement(inout Copy c, float t) {
    vec4 luck = random4(c.index, 0);
    c.position = burst.xyz + burst.w
        * (lathe(luck.x, 0.3 + age * (0.5 + luck.y), 3.2 * age * luck.z) - Y * 3.0 * age * age);
    c.axes = facing(eye_position - c.position);
    c.scale = burst.w * (0.008 + 0.03 * pow(luck.w, 5.0)) * ramp(1.0, 0.6, age);
    c.color.rgb = (sunlight + 0.3) * 0.6 * luck.y;
    if (c.index < 40) {  // these are mist, or dust
        c.scale = burst.w * (0.3 + 1.2 * age);
        c.position.y += 2.5 * age * age * burst.w;
        c.color.rgb *= 0.16 * age * (1.0 - age);
    }
}

void surface(inout Surface s) {
    s.color *= ramp(0.5, 0.0, length(s.local_position));
}
