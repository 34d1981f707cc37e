// The sparks that the hero sheds, which spread and die along the way that it has come.

#include "../common/common.glsl"

uniform vec3 wake[12];

void placement(inout Copy c, float t) {
    vec4 luck = random4(c.index, 0);
    float age = fract(luck.w + t * 0.3), along = age * 11.0;
    c.position = mix(wake[int(along)], wake[int(along) + 1], fract(along))
        + lathe(age * 3.0 + float(c.index % 2) * 0.5, 0.2 + 0.3 * age, 0.0).xzy + (luck.xyz - 0.5)
        * age * 0.5;
    c.axes = facing(eye_position - c.position);
    c.scale = (0.01 + 0.03 * pow(luck.x, 4.0)) * (1.0 - age) * ramp(1.0, 2.5,
        distance(c.position, eye_position));
}

void surface(inout Surface s) {
    s.color = vec3(3.0, 1.8, 0.5) * ramp(0.5, 0.0, length(s.local_position));
}
