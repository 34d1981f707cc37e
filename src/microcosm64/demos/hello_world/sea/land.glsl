// The land under the sea: a sandy canyon, a drop-off into the deep, and beyond that the reef.

#include "../common/common.glsl"
#include "../common/rock.glsl"

const float DROP_OFF = -36.0, REEF = -89.0;

float seabed(vec2 p) {
    float rough = billows(vec3(p * 0.09, 0.0), 3), z = p.y + 2.5 * rough;
    float walls = ramp(3.0, 20.0, abs(p.x) + 3.5 * rough), height = walls * (5.5 - 3.0 * rough)
        - 26.0 * ramp(DROP_OFF + 3.0, DROP_OFF - 11.0, z) * ramp(REEF - 2.0, REEF + 14.0, z);
    // Slopes break into ledges.
    return height + 0.3 * sin(height * 2.2) + 0.14 * billows(vec3(p * 0.22, 5.0), 2);
}

// The arches are the landmarks, and are placed by hand. Stacks line the way, and tower in the deep.
void place_rock(inout Copy c, int n) {
    const vec4 ARCHES[] = vec4[](vec4(0.2, -20.0, 3.1, 0.15), vec4(-15.0, -30.0, 3.0, -0.7),
        vec4(-6.0, -72.0, 0.0, 0.0), vec4(-5.0, -108.0, 1.5, 1.0), vec4(1.0, -127.0, 3.1, -0.3),
        vec4(1.0, -168.0, 4.8, 0.2));
    vec4 luck = random4(n, 2), site = vec4((6.5 + 13.0 * luck.x * luck.x) * float(n % 2 * 2 - 1),
        8.0 - 3.7 * float(n), 1.0 + 2.0 * luck.y * luck.y + luck.x, luck.z * TAU);
    if (site.y < DROP_OFF && site.y > REEF) site.x *= 2.6;
    if (n % ROCK_SHAPES < 1) site = ARCHES[n / ROCK_SHAPES];
    c.position = vec3(site.x, seabed(site.xy), site.y);
    c.scale = site.z - c.position.y * 0.13 * step(c.position.y, -1.0) * sign(site.z);
    c.axes = rotation(Y, site.w);
    c.axes[1] *= 1.0 - min(c.position.y, 0.0) * 0.02;
}

// Things grow in colonies of one large and many small, on the rocks and round them. Most are on the
// reef. It gives the colony's random numbers.
vec4 place_in_colony(inout Copy c, int n, int members, int seed, float on_rocks) {
    vec4 luck = random4(n / members, seed), own = random4(n, seed + 9);
    float rank = float(n % members) / float(members);
    float z = luck.x < 0.33 ? 2.0 - 100.0 * luck.x : REEF + 33.0 - 98.0 * luck.x;
    vec2 p = vec2((1.9 + 8.0 * luck.y * luck.y) * sign(luck.z - 0.5), z) + (own.xy - 0.5) * 3.0
        * sqrt(rank);
    Copy rock = c;
    int host = luck.z < 0.3 ? int(luck.x * 6.0) * ROCK_SHAPES : int(luck.x * 48.0);
    place_rock(rock, host);
    c.position = fract(luck.z * 90.0) < on_rocks && rock.scale > 0.0
        ? rock.position + rock.axes * rock.scale * rock_point(host % ROCK_SHAPES,
        vec2(luck.y, fract(luck.w * 9.0)) * 0.94 + own.xy * vec2(0.2, 0.05)).xyz
        : vec3(p.x, seabed(p), p.y);
    c.position.y -= 0.08;
    c.scale = (0.5 + 0.6 * luck.w) / (1.0 + 1.6 * rank);
    c.axes = rotation(Y + (own.xyz - 0.5) * 0.4, own.w * TAU);
    c.color.rgb = mix(vec3(0.95, 0.04, 0.08), vec3(1.0, 0.3, 0.2),
        fract(luck.x * 77.0) * fract(luck.x * 77.0) + 0.15 * own.x);
    return luck;
}

// Coral pales towards its tips, and is rough with polyps.
void paint_coral(inout Surface s, float tip) {
    float polyps = triplanar(s.local_position * 0.6, s.normal).g;
    s.color = mix(s.color * (0.3 + 0.7 * tip), vec3(1.0, 0.8, 0.65), 0.4 * power(tip, 9.0))
        * (0.8 + 0.6 * polyps);
    s.bump = 0.015 * polyps;
    s.roughness = 0.7;
    s.translucency = 0.25;
    // The light that has gone in, and bounced about.
    s.emission = s.color * sunlight.g * 0.05 * (0.6 + 0.6 * s.normal.y);
}
