// Cubes that fly in and spell a word. Each one's site is its cell in the font, and its syllable.

#include "world.glsl"

uniform float arrival;  // when the first cube lands
uniform vec3 struck;  // seconds since each syllable was last landed on

const float CUBE = 0.27;

vec4 place_at(float t) {
    vec4 cell = site_at(id), luck = dice(id);
    float since = struck[int(cell.z)] + t - time;
    vec3 place = vec3(cell.xy * CUBE + vec2(0.0, 1.9), 2.0);
    place.y += 0.06 * sin(cell.x * 0.2 - t * 3.2) - cell.y * 0.07 * sin(since * 16.0)
        * exp(-since * 6.0);
    float late = t - arrival - cell.x * 0.03 - luck.w * 0.3, away = ramp(0.0, -1.6, late);
    detail = vec4(cell.y / 6.0, exp(-abs(late) * 4.0) + exp(-since * 3.0), away, 0.0);
    place += (luck.xyz - vec3(0.5, 0.1, 0.8)) * 16.0 * away * away - SEED;
    float fallen = collapse(t + 0.3 - luck.x * 0.6);
    place.xy *= turn(fallen * fallen * 4.0);
    detail.z += fallen;
    return vec4(place, CUBE * 0.53 * ramp(1.0, 0.8, away)) * (1.0 - fallen) + vec4(SEED, 0.0);
}

vec4 home() {
    return place_at(time) * vec4(1.0, 1.0, 1.0, 2.0);
}

vec3 shape(vec2 uv, float t) {
    vec4 place = place_at(t);
    vec3 p = ball(uv);
    p *= vec3(1.0, 1.0, 1.8) / pow(dot(pow(abs(p), vec3(9.0)), vec3(1.0)), 0.111);
    p.xy *= turn(detail.z * 9.0);
    p.yz *= turn(detail.z * 5.0);
    return place.xyz + p * place.w;
}

void paint() {
    albedo = mix(vec3(0.0, 0.35, 1.0), vec3(0.6, 0.95, 1.0), detail.x * detail.x) * 0.6;
    glow = albedo * (0.9 + 0.6 * pulse + 2.0 * detail.y) * ramp(0.2, 0.9, normal.z);
    roughness = 0.2;
}
