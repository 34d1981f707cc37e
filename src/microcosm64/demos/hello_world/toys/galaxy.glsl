// Sparks that wind in towards the seed along five arms.

#include "../common/common.glsl"

const vec3 SEED = vec3(0.0, 8.5, 0.0);

uniform vec3 neon;
uniform float born;  // before the bang they are a small disc, nearly level

void placement(inout Copy c, float t) {
    vec4 luck = random4(c.index, 0);
    float out_along = fract(luck.x - t * 0.03), reach = exp(2.4 * out_along) * (0.4 + 0.6 * born);
    vec3 arm = lathe(float(c.index) / 5.0 - out_along * 1.1 - t * 0.016, 1.0, 0.0).xzy;
    c.position = SEED + rotation(X + 0.2 * Y, 1.1 - 1.1 * born) * reach
        * (arm + 0.22 * ball(luck.yz) * luck.w * luck.w);
    c.axes = facing(eye_position - c.position);
    // One in sixteen is a cloud of glowing gas.
    bool is_gas = c.index % 16 < 1;
    c.scale = is_gas ? 0.5 * reach : (0.02 + 0.1 * pow(fract(luck.w * 99.0), 6.0))
        * (0.3 + 0.7 * born);
    c.color.rgb = mix(vec3(4.0, 2.0, 0.6), neon, out_along) * sin(out_along * PI)
        * (is_gas ? 0.004 + 0.016 * born : 1.0) * min(length(neon), 1.0);
}

void surface(inout Surface s) {
    s.color *= ramp(0.5, 0.0, length(s.local_position));
}
