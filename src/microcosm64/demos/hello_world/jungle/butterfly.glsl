// Blue morphos, each a card that folds down its middle.

#include "world.glsl"

vec3 flutter(float t) {
    vec4 luck = dice(id + 60);
    return vec3(-7.0, 1.3, -8.0) + luck.xyz * vec3(7.0, 1.6, 13.0)
        + sin(t * vec3(0.4, 2.3, 0.53) + luck.wxy * 30.0) * vec3(1.3, 0.15, 1.3);
}

vec4 home() {
    return vec4(flutter(time), 0.11 * ramp(0.5, 1.0, distance(flutter(time), eye_position)));
}

vec3 shape(vec2 uv, float t) {
    uv = uv * 2.0 - 1.0;
    vec2 wing = turn(0.5 + 0.9 * sin(t * 17.0 + float(id))) * vec2(abs(uv.x), 0.0);
    return flutter(t) + facing(flutter(t + 0.3) - flutter(t) + vec3(0.0, 0.08, 0.0))
        * vec3(wing.x * sign(uv.x), wing.y, uv.y) * site.w;
}

void paint() {
    vec2 p = spot * 2.0 - 1.0;
    p.x = abs(p.x);
    float edge = min(length((p - vec2(0.5, 0.3)) * turn(0.5) * vec2(1.0, 1.5)) - 0.5,
        length(p - vec2(0.33, -0.3)) - 0.36);
    albedo = (id % 4 < 1 ? vec3(1.0, 0.35, 0.02) : vec3(0.02, 0.3, 1.0)) * ramp(-0.05, -0.12, edge);
    glow = albedo * 0.5;
    cover = step(edge, 0.0);
}
