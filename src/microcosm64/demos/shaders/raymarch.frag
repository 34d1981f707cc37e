// A pierced brass lantern turns in a flooded cloister, and throws its pattern over the stone,
// the water and the mist. The distance functions follow Inigo Quilez's articles.
#pragma microcosm hdr

const float TAU = 6.2831853;
const vec3 LANTERN = vec3(0.0, 1.3, 0.0);
const float LANTERN_RADIUS = 0.8;
const float CLOISTER_RADIUS = 6.4;
const float BAYS = 14.0;
const vec3 FLAME = vec3(1.0, 0.46, 0.14);
const vec3 MOONLIGHT = vec3(0.06, 0.19, 0.48);
const vec3 TO_MOON = normalize(vec3(-0.5, 0.75, -0.45));

mat3 to_lantern;  // from the world's axes to the lantern's

mat2 turn(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

float hash(vec3 p) {
    uvec3 bits = uvec3(ivec3(floor(p))) * uvec3(73856093u, 19349663u, 83492791u);
    uint mixed = (bits.x ^ bits.y ^ bits.z) * 2654435769u;
    return float((mixed ^ mixed >> 15) * 2246822519u >> 8) / 16777216.0;
}

// How far a direction is from the nearest edge of the fretwork: negative in the metal.
// The sphere is folded into one of the 120 triangles of an icosahedron, so one motif covers it.
float fretwork(vec3 direction) {
    const vec3 MIRROR = vec3(-0.5, -0.809017, 0.309017);
    const vec3 FIVE_FOLD = vec3(0.525731, 0.0, 0.850651);
    const vec3 THREE_FOLD = vec3(0.0, 0.356822, 0.934172);
    vec3 p = abs(to_lantern * direction);
    for (int fold = 0; fold < 3; fold++) {
        p = abs(p - 2.0 * min(dot(p, MIRROR), 0.0) * MIRROR);
    }
    // Round each five-fold axis is a rose of ten petals, each the overlap of two discs.
    float from_rose = distance(p, FIVE_FOLD);
    float from_mirror = min(p.y, dot(p, MIRROR));
    float petals = 0.335 - length(vec2(from_rose - 0.255, from_mirror + 0.29));
    float heart = 0.05 - from_rose;
    float beads = 0.033 - length(vec2(from_rose - 0.43, abs(p.y - dot(p, MIRROR)) * 0.5));
    float trefoil = 0.046 - distance(p, normalize(THREE_FOLD + vec3(0.0, -0.07, 0.03)));
    float diamond = 0.04 - 0.85 * p.x - 0.5 * p.y;
    return max(max(max(petals, heart), max(beads, trefoil)), diamond);
}

// Links, each a quarter turn from the last, from the lantern's top up out of sight.
float chain_distance(vec3 p) {
    float link = max(round((p.y - LANTERN_RADIUS - 0.03) / 0.11), 0.0);
    p.y -= LANTERN_RADIUS + 0.03 + link * 0.11;
    p.xz *= turn(link * TAU / 4.0);
    float ring = length(vec2(length(vec2(p.x, max(abs(p.y) - 0.035, 0.0))) - 0.03, p.z)) - 0.011;
    return min(ring, max(length(p.xz) - 0.045, 0.015 + max(-p.y - 0.07, 0.0)));
}

float lantern_distance(vec3 p) {
    p -= LANTERN;
    float radius = length(p);
    float shell = abs(radius - LANTERN_RADIUS) - 0.008;
    float chain = chain_distance(p);
    if (shell > 0.1) return min(shell, chain);
    vec2 section = vec2(shell, fretwork(p / radius) * LANTERN_RADIUS) + 0.008;
    return min(length(max(section, 0.0)) + min(max(section.x, section.y), 0.0) - 0.01, chain);
}

// A point as (along the wall from a bay's middle, up, out from the wall's middle).
vec3 in_bay(vec3 p) {
    float angle = (fract(atan(p.z, p.x) / TAU * BAYS) - 0.5) * TAU / BAYS;
    return vec3(abs(angle) * CLOISTER_RADIUS, p.y, length(p.xz) - CLOISTER_RADIUS);
}

float stone_distance(vec3 p) {
    const float HALF_BAY = TAU * CLOISTER_RADIUS / BAYS / 2.0;
    const float SPRING = 2.3;  // the height at which the arches leave the columns
    vec3 q = in_bay(p);
    // A pointed arch is where two discs overlap. Its edge steps back in two orders.
    float arch = length(vec2(q.x + 0.55, max(q.y - SPRING, 0.0))) - 1.7;
    float wall = max(abs(q.z) - 0.32, 0.14 - arch);
    wall = min(wall, max(abs(q.z) - 0.17, -arch));
    wall = max(wall, max(SPRING - q.y, q.y - 4.7));
    wall = min(wall, length(max(abs(q.yz - vec2(4.5, 0.0)) - vec2(0.06, 0.42), 0.0)) - 0.04);
    // A cluster of four shafts, between a base and a capital.
    vec2 column = abs(vec2(q.x - HALF_BAY, q.z));
    float shafts = max(length(column - 0.1) - 0.125, q.y - SPRING);
    float ends = abs(abs(q.y - SPRING / 2.0) - SPRING / 2.0);
    float blocks = length(max(vec3(column - 0.29, ends - 0.07), 0.0)) - 0.035;
    float collars = length(vec2(length(column - 0.1) - 0.12, ends - 0.2)) - 0.04;
    return min(min(wall, shafts), min(blocks, collars));
}

float scene_distance(vec3 p) {
    float gap = abs(length(p.xz) - CLOISTER_RADIUS) - 0.5;  // nearly always, the wall is far off
    return min(lantern_distance(p), gap > 0.2 ? gap : stone_distance(p));
}

// The distance to the first solid along a ray, or `reach` if there is none before that.
float march(vec3 origin, vec3 ray, float reach) {
    float t = 0.02;
    for (int steps = 0; steps < 80 && t < reach; steps++) {
        float gap = scene_distance(origin + ray * t);
        if (gap < 0.0005 * t) break;
        t += gap;
    }
    return min(t, reach);
}

vec3 normal_at(vec3 p) {
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {  // of a tetrahedron
        vec3 offset = vec3((corner + 3) >> 1 & 1, corner >> 1 & 1, corner & 1) * 2.0 - 1.0;
        sum += offset * scene_distance(p + offset * 0.002);
    }
    return normalize(sum + 1e-9);
}

// The flame is a point, so its shadows are the fretwork itself, seen from the centre.
vec3 flame_at(vec3 p, float softness) {
    vec3 away = p - LANTERN;
    float range = length(away);
    float lit = smoothstep(-softness, softness, fretwork(away / range));
    lit = max(lit, step(range, LANTERN_RADIUS));
    return FLAME * 30.0 * lit / (range * range + 0.3);
}

vec3 sky(vec3 ray) {
    return mix(vec3(0.012, 0.042, 0.085), vec3(0.001, 0.002, 0.011), sqrt(abs(ray.y)));
}

float stars(vec3 ray) {
    vec3 cell = ray * 70.0, offset = fract(cell) - 0.5;
    return 6.0 * exp(-90.0 * dot(offset, offset)) * pow(hash(cell), 9.0) * max(ray.y, 0.0);
}

vec3 shade(vec3 p, vec3 ray) {
    vec3 n = normal_at(p), to_flame = normalize(LANTERN - p);
    float facing = max(dot(n, to_flame), 0.0);
    if (length(p.xz) < 1.0) {
        const vec3 BRASS = vec3(0.95, 0.62, 0.24);
        vec3 mirrored = reflect(ray, n);
        vec3 around = sky(mirrored) + FLAME * 0.09 * exp(-3.0 * abs(mirrored.y - 0.3));
        float moon = pow(max(dot(mirrored, TO_MOON), 0.0), 40.0);
        float inward = max(0.5 + 0.5 * dot(n, to_flame), 0.0);
        float rim = inward * inward * inward * step(distance(p, LANTERN), 0.85);
        return BRASS * (around + FLAME * 5.0 * rim + vec3(0.2, 0.3, 0.5) * moon);
    }
    // Courses of ashlar, each block of its own tint.
    vec2 wall = vec2(atan(p.z, p.x) / TAU * 56.0, p.y * 3.3);
    wall.x += 0.5 * floor(wall.y);
    vec3 block = vec3(wall, 1.0);
    vec2 joint = 0.5 - abs(fract(wall) - 0.5);
    float mortar = smoothstep(0.0, 0.05, min(joint.x * 2.4, joint.y));
    vec3 stone = mix(vec3(0.42, 0.33, 0.27), vec3(0.72, 0.66, 0.58), hash(block));
    vec3 grain = sin(p * 9.0 + 2.0 * sin(p.yzx * 14.0 + 2.0 * sin(p.zxy * 23.0)));
    stone *= 1.0 + 0.09 * (grain.x + grain.y + grain.z);
    stone *= (0.55 + 0.45 * mortar) * (0.4 + 0.6 * smoothstep(0.0, 0.7, p.y));  // damp at the foot
    float openness = clamp(scene_distance(p + n * 0.18) / 0.18, 0.0, 1.0) * 0.7 + 0.3;
    vec3 night = MOONLIGHT * (0.09 + 0.42 * max(dot(n, TO_MOON), 0.0)) + FLAME * 0.012 * facing;
    return stone * (flame_at(p, 0.012) * facing * 2.0 + night) * openness;
}

// The flame, and its light scattered by the mist over `reach` of a ray. The samples are spaced
// evenly in angle as the flame sees them (Kulla and Fajardo), so they gather where it is bright.
vec3 glow(vec3 origin, vec3 ray, float reach, int samples, float dither) {
    float nearest = dot(LANTERN - origin, ray);
    float miss = max(distance(origin + ray * nearest, LANTERN), 0.02);
    float first = atan(-nearest, miss), last = atan(reach - nearest, miss);
    vec3 sum = vec3(0.0);
    for (int index = 0; index < samples; index++) {
        float along = miss * tan(mix(first, last, (float(index) + dither) / float(samples)));
        sum += flame_at(origin + ray * (nearest + along), 0.02) * (along * along + miss * miss);
    }
    vec3 mist = sum * (last - first) / (miss * float(samples)) * 0.0018;
    float fire = 30.0 * exp(-30.0 * miss * miss) + 3.0 * exp(-5.0 * miss * miss);
    return mist + vec3(1.0, 0.5, 0.17) * fire * float(nearest > 0.0 && nearest < reach);
}

vec3 water_normal(vec3 p) {
    vec2 slope = normalize(p.xz + 1e-6) * 0.007 * sin(length(p.xz) * 7.0 - iTime * 1.7);
    vec2 heading = vec2(0.8, 0.6);
    for (float wave = 1.0; wave < 5.0; wave++) {
        float phase = dot(p.xz, heading) * (2.0 + 2.3 * wave) + iTime * sqrt(wave);
        slope += heading * 0.004 * sin(phase);
        heading *= turn(2.4);
    }
    slope /= 1.0 + 0.02 * dot(p.xz, p.xz);  // far ripples would only shimmer
    return normalize(vec3(slope.x, 1.0, slope.y));
}

void mainImage(out vec4 color, in vec2 pixel) {
    // It hangs from the heart of a rose, and spins on its chain.
    mat2 spin = turn(-0.11 * iTime);
    to_lantern = mat3(0.850651, 0, -0.525731, 0.525731, 0, 0.850651, 0, -1, 0)
        * mat3(spin[0].x, 0, spin[0].y, 0, 1, 0, spin[1].x, 0, spin[1].y);

    float orbit = 0.6 + 0.07 * iTime;
    vec3 origin = vec3(5.0 * cos(orbit), 0.8 + 0.15 * sin(0.23 * iTime), 5.0 * sin(orbit));
    vec3 forward = normalize(vec3(0.0, 0.72, 0.0) - origin);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    vec2 screen = (pixel - 0.5 * iResolution.xy) / iResolution.y;
    vec3 ray = normalize(forward * 1.05 + screen.x * right + screen.y * cross(right, forward));

    // Jimenez's interleaved gradient noise hides the mist's steps.
    float dither = fract(52.9829189 * fract(dot(floor(pixel), vec2(0.06711056, 0.00583715))));
    vec3 light = vec3(0.0), carried = vec3(1.0);
    for (int bounce = 0; bounce < 2; bounce++) {
        const float FAR = 15.0;
        float to_water = ray.y < 0.0 ? -origin.y / ray.y : 1e9;
        float reach = min(to_water, FAR), t = march(origin, ray, reach);
        light += carried * glow(origin, ray, t, bounce == 0 ? 22 : 6, dither);
        float haze = 1.0 - exp(-0.022 * (t < reach ? t : to_water));
        vec3 horizon = sky(vec3(1.0, 0.0, 0.0));
        if (t < reach) {
            light += carried * mix(shade(origin + ray * t, ray), horizon, haze);
            break;
        }
        if (ray.y >= 0.0) {
            light += carried * (sky(ray) + stars(ray) * float(bounce == 0));
            break;
        }
        origin += ray * to_water;
        vec3 n = water_normal(origin);
        float fresnel = 0.12 + 0.88 * pow(1.0 - max(dot(n, -ray), 0.0), 3.0);
        float slant = normalize(LANTERN - origin).y;
        // The pattern lies on a bed under the water, so the ripples bend it and make it flicker.
        vec3 bed = origin + vec3(n.x, 0.0, n.z) * 4.5;
        vec3 depths = vec3(0.17, 0.14, 0.12) * flame_at(bed, 0.008 + 0.005 * length(bed));
        depths = depths * slant * (1.0 + 28.0 * (n.x + n.z)) + 0.012 * MOONLIGHT;
        light += carried * mix(depths * (1.0 - fresnel), horizon, haze);
        carried *= fresnel * (1.0 - haze);
        ray = reflect(ray, n);
        ray.y = abs(ray.y);
    }
    color = vec4(light * (1.0 - 0.5 * min(dot(screen, screen), 1.0)), 1.0);
}
