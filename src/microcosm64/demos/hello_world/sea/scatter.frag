// Places what stands on the seabed. Each prop has a cell to itself, so none meets another, and it
// shrinks until it is clear of every path. Great rocks have a coarser grid, and carry what falls on
// them. Each pixel is a cell's site, with 8 times its kind added to its radius.

#include "world.glsl"

out vec4 scattered;

const int PATH_POINTS = 1200, BOULDER = 0, WEED = 1, CORAL = 2, CRAB = 3;

float cleared(vec3 foot, float radius, float tallness) {
    for (int n = 0; n < PATH_POINTS; n++) {
        vec4 away = site_at(n) - vec4(foot, 0.0);
        radius = min(radius, max(length(away.xz) - away.w, (away.y - away.w) / tallness));
    }
    return radius < 0.1 ? 0.0 : radius;
}

vec4 great_rock(vec2 p) {
    vec2 cell = floor(p / 6.4);
    vec4 luck = dice(int(cell.x + cell.y * 99.0));
    float radius = (1.2 + 1.7 * luck.z) * step(cell.y * 6.4 < REEF ? 0.1 : 0.4, luck.w);
    p = (cell + 0.5) * 6.4 + (luck.xy - 0.5) * (6.4 - 2.2 * radius);
    vec3 foot = vec3(p, seabed(p)).xzy;
    return vec4(foot, cleared(foot, radius * 1.2, 1.3) / 1.2);
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    int index = cell.y * 25 + cell.x, kind = BOULDER;
    vec4 luck = dice(index);
    vec2 p = vec2(cell.x - 12, 5 - cell.y) * 1.6 + 0.8;
    vec4 place = great_rock(p);
    if (cell.x % 4 != 0 || cell.y % 4 != 0) {
        vec4 rock = place;
        float radius = 0.3 + 0.45 * luck.z, tallness = 3.0,
            reef = ramp(REEF + 6.0, REEF - 3.0, p.y);
        radius = mix(radius, 0.78, 0.6 * reef);
        p += (luck.xy - 0.5) * (1.6 - 2.0 * radius);
        float rise = rock.w * rock.w * 0.8 - dot(p - rock.xz, p - rock.xz);
        place.xyz = vec3(p, rise > 0.0 ? rock.y + sqrt(rise) : seabed(p)).xzy;
        if (luck.w > 0.17) kind = luck.w < 0.28 + 0.64 * reef ? CORAL : WEED;
        if (kind == WEED) tallness = is_kelp(place.xyz) ? 12.0 : 2.6;
        if (luck.w > 0.7 && abs(p.x) < 3.5 && p.y > -30.0 && reef < 0.5 && rise < -1.0) kind = CRAB;
        place.w = cleared(place.xyz, radius, tallness) * step(grain(place.xyz * 0.3) - reef, 0.75);
    }
    scattered = place + vec4(0.0, 0.0, 0.0, 8 * kind);
}
