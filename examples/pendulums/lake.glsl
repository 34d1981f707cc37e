// Each lantern's last note spreads over the water as a ring. The numbers follow those in main.py.
#include <surface.glsl>

uniform float time, ages[15];
uniform vec3 colors[15];

void surface(inout Surface s) {
    vec2 p = s.position.xz;
    vec2 slope = 0.006 * sin(p.yx * vec2(3.1, 2.3) + 2.0 * sin(p * 1.3) + time);
    for (int n = 0; n < 15; n++) {
        vec2 away = p - vec2(0.6 * float(n - 7), 0.0);
        float front = length(away) - 0.1 - 1.5 * ages[n];
        float life = 1.0 - smoothstep(0.0, 32.0 / float(14 + n), ages[n]);
        slope += 0.06 * life * normalize(away) * sin(22.0 * front) * exp(-9.0 * front * front);
        s.emission += 1.5 * colors[n] * life * life * exp(-30.0 * abs(front));
    }
    s.normal = normalize(vec3(slope.x, 1.0, slope.y));
}
