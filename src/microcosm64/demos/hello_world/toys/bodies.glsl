// The toys. Each has two sites from the sim: its place and radius, and then its velocity.

#include "world.glsl"

uniform float stepped_to;  // the sim's time

vec4 place_at(float t) {
    vec4 place = site_at(2 * id), luck = dice(id);
    place.xyz += site_at(2 * id + 1).xyz * (t - stepped_to);
    // They leave the sim for a spiral of three arms, which then stands up as an arch behind the
    // word.
    float along = fract(float(id) * 0.618), late = t - luck.x;
    float angle = float(id % 3) * TAU / 3.0 + along * 4.6 - t * 0.35;
    vec3 spiral = vec3(vec2(0.9 + 7.5 * along, 0.0) * turn(angle), 0.0).xzy + (luck.yzw - 0.5)
        * (0.3 + 0.8 * along);
    vec3 arch = vec3(vec2(16.5 + 4.5 * luck.y, 0.0)
        * turn(along * PI + 0.05 * sin(t + luck.z * 9.0)), -4.0 - 5.0 * luck.z);
    arch.y = arch.y * 0.62 + 0.8;
    place = mix(place, vec4(SEED + spiral, 0.17 + 0.25 * along * luck.y),
        ramp(T_BREAKDOWN + 1.0, T_BREAKDOWN + 4.5, late));
    place = mix(place, vec4(arch, 0.3 + 0.45 * luck.w * luck.w),
        ramp(T_HOOK_B - 0.3, T_LOGO + 0.5, late));
    float fallen = collapse(t + 0.5 - luck.x);
    place.xyz -= SEED;
    place.xy *= turn(fallen * fallen * 4.0);
    return place * (1.0 - fallen) * vec4(1.0, 1.0, 1.0, ramp(T_BANG, T_BANG + 0.15, t))
        + vec4(SEED, 0.0);
}

vec4 home() {
    return place_at(time);
}

vec3 solid(vec2 uv) {
    vec3 p = ball(uv), a = abs(p);
    switch (id % 6) {
    case 0: return p * 0.8 / pow(dot(pow(a, vec3(9.0)), vec3(1.0)), 0.111);  // a die
    // An octahedron.
    case 1: return p * 1.25 / pow(dot(pow(a + 0.001, vec3(1.15)), vec3(1.0)), 0.87);
    case 2: return vec3(vec2(0.75 + 0.33 * cos(uv.y * TAU), 0.0) * turn(uv.x * TAU),
        0.33 * sin(uv.y * TAU));
    case 3: return p * 0.6 + vec3(0.0, clamp(p.y * 3.0, -0.5, 0.5), 0.0);  // a pill
    case 4:  // an urchin, whose spines stand on vertices
        vec2 spine = fract(uv * vec2(8.0, 5.0) + vec2(0.6 * floor(uv.y * 5.0), 0.0))
            - vec2(0.4, 0.5);
        detail.x = max(1.0 - length(spine) * 3.6, 0.0);
        return p * (0.68 + 0.8 * detail.x * detail.x);
    }
    return p;
}

vec3 shape(vec2 uv, float t) {
    vec4 place = place_at(t), luck = dice(id);
    detail = vec4(0.0);
    vec3 p = solid(uv);
    p.xy *= turn(t * (luck.x - 0.5) * 3.0);
    p.yz *= turn(t * (luck.y + 0.3));
    return place.xyz + p * place.w;
}

void paint() {
    vec3 ray = normalize(position - eye_position), sweet = candy(id);
    float rim = 1.0 + dot(ray, normal);
    roughness = 0.17;
    albedo = mix(sweet, candy(id + 3), detail.x);
    if (id == KING) albedo = candy(int(spot.x * 6.0));
    if (id % 6 == 3 && spot.y > 0.5 || id % 12 == 5 && fract(spot.x * 6.0) > 0.6
        || id == KING && abs(spot.y - 0.5) > 0.42) albedo = candy(6);
    // The sun behind gives them a rim, and on each kick some of them light up.
    glow = albedo
        * (rim * rim * mood(vec3(1.0, 0.2, 0.6)) * 0.5 + 0.07
        + (id == KING ? 0.15 + 0.5 * pulse : float(id % 13 == 0) * (0.3 + 1.6 * pulse)));
    if (id % 5 == 1) {  // a thin film, on dark metal
        vec3 film = rainbow(rim * 1.2 + normal.y * 0.3 + float(id) * 0.1);
        albedo = film * 0.2;
        glow = film * film * (0.12 + 0.3 * min(surroundings(reflect(ray, normal)), 4.0));
    }
    if (id >= FIRST_GLASS) {
        albedo = sweet * 0.03;
        glow = seen_at(position + refract(ray, normal, 0.6) * site.w * 7.0) * (0.55 + 0.6 * sweet)
            + (sweet + 0.2) * (0.03 + power(rim, 3.0));
        roughness = 0.08;
        cover = 0.5;
    }
}
