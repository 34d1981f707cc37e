// Moon jellies. Each is two sheets: the bell with its fringe, and inside it the four arms.

#include "world.glsl"

vec4 home() {
    luck = dice(id / 2 + 77);
    float side = luck.x - 0.5;
    return vec4(side * 11.0 + sign(side) * 1.3 - 0.3, 2.0 + luck.y * 5.0 + (story - 45.0) * 0.08,
        -41.0 - luck.z * 17.0, (1.0 + luck.w * 1.2));
}

vec3 shape(vec2 uv, float t) {
    float beat = t * PI / BAR_S * 2.0 + luck.w * 9.0, trail = max(uv.y - 0.5, 0.0) * 2.0,
        down = min(uv.y * 2.0, 1.0) * 1.75 + 0.01;
    // The squeeze starts at the crown, and the rim and all that trails follow late.
    float squeeze = sin(beat - down * 1.2 - trail * 4.0);
    vec3 p = vec3(sin(down) * (1.0 + 0.12 * down * squeeze) * (1.0 - 0.4 * trail),
        cos(down) * (0.62 - 0.08 * squeeze) - trail * 1.7, 0.0);
    p.y += 0.05 * abs(sin(uv.x * PI * 8.0)) * ramp(1.0, 1.75, down)
        + trail * 0.35 * sin(uv.x * TAU * 5.0);
    if (id % 2 > 0)
        p.xy = vec2((0.12 + 0.2 * uv.y) * (1.0 + 0.3 * sin(uv.y * 30.0 + uv.x * TAU * 4.0)),
        0.4 - uv.y * 2.9);
    p.xz *= turn(uv.x * TAU);
    p.xz += 0.12 * min(p.y, 0.0) * sin(p.y * 2.0 + t * vec2(1.3, 1.7) + luck.xy * 9.0);
    p.y -= 0.12 * cos(beat);
    p.xy *= turn(luck.y * 0.8 - 0.4);
    return site.xyz + p * site.w * 0.42;
}

void paint() {
    float rim = 1.0 - abs(dot(normal, normalize(position - eye_position))), v = spot.y;
    vec2 top = vec2(v * 2.0, 0.0) * turn(spot.x * TAU);
    vec3 blue = vec3(0.12, 0.35, 0.9), pink = vec3(1.0, 0.2, 0.7);
    float ribs = pow(abs(cos(spot.x * PI * 16.0)), 40.0),
        clover = ramp(0.05, 0.0, abs(length(abs(top) - 0.2) - 0.14));
    glow = v < 0.5
        ? blue * (0.07 + 0.7 * rim * rim * rim + 0.15 * ribs * v + 0.6 * ramp(0.44, 0.5, v))
        + pink * clover * 0.7
        : blue * pow(abs(cos(spot.x * PI * 28.0 + sin(v * 14.0 - time))), 60.0) * (1.0 - v)
        * (1.0 - v) * 2.5;
    if (id % 2 > 0) glow = pink * ramp(0.0, 0.9, sin(spot.x * TAU * 4.0 + v * 5.0) - v * 0.5)
        * (0.08 + 0.4 * rim) * ramp(1.0, 0.6, v);
    glow *= (1.0 + pulse) * gloom() * 1.3 * ramp(56.0, 52.0, story);
}
