// Specks that drift in a box which wraps round the eye. The nearest swell into discs, as they would
// in a lens.

#include "common.glsl"

uniform vec3 mote_color;
uniform float box, rise, bubbles;  // the box's size, their speed, and the share that are bubbles

void placement(inout Copy c, float t) {
    vec4 luck = random4(c.index, 0);
    vec3 p = fract(luck.xyz + 0.01 * sin(t * 0.5 + luck.wxy * 30.0)
        + (Y * rise * t * (0.5 + luck.w) - eye_position) / box) - 0.5;
    float far = length(p), size = 0.0004 + 0.0012 * pow(luck.w, 9.0);
    c.data.x = ramp(0.0, 0.1, bubbles - fract(luck.x * 99.0));
    c.position = eye_position + p * box;
    c.axes = facing(-p);
    c.scale = box * (size * 3.0 + 0.014 * c.data.x * pow(luck.y, 6.0));
    c.color.rgb = mote_color * ramp(0.5, 0.3, far) * ramp(0.03, 0.15, far);
}

void surface(inout Surface s) {
    vec2 p = s.uv * 2.0 - 1.0;
    float r = length(p);
    s.color *= ramp(1.0, 0.8, r) * mix(1.0 - 0.7 * r,
        pow(r, 5.0) * (1.5 + 1.4 * p.y) + 3.0 * ramp(0.25, 0.1, length(p - 0.35)), copy_data.x);
}
