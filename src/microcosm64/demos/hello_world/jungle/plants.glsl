// Ferns, broad-leaved plants and palms: each a ring of fronds. A palm's first frond is its stem.

#include "world.glsl"

const int FRONDS = 13, FERN = 0, BROAD = 1, PALM = 2;

vec4 luck;
int kind;

vec4 plant() {
    int n = id / FRONDS;
    luck = dice(n + 3);
    vec2 p = (vec2(n % 27 - 13, n / 27 - 25) + luck.xy - 0.5) * 1.75;
    kind = luck.z > 0.9 && length(p) > 6.0 && abs(p.x) > 3.5 || n < 27 && abs(p.x) > 4.0 ? PALM
        : luck.z > 0.62 ? BROAD : FERN;
    float size = kind == PALM ? 2.2
        : (0.7 + 0.9 * luck.w) * step(0.3, grain(p.xxy * 0.3) + length(p) * 0.012)
        * (p.y < 8.0 ? clamp(abs(p.x) * 0.45, 0.5, 1.0) : 1.0);
    return vec4(p.x, ground(p), p.y, size * step(1.1, distance(p, BIG_LEAF.xz)));
}

vec4 home() {
    vec4 place = plant();
    return kind == PALM ? place + vec4(0.0, 3.0, 0.0, 1.0) : place;
}

vec3 shape(vec2 uv, float t) {
    vec4 place = plant(), own = dice(id);
    float n = float(id % FRONDS), v = uv.y, across = uv.x * 2.0 - 1.0;
    // It leaves the ground steeply, the young ones most so, and arches over.
    float rise = 1.45 - n * (kind == PALM ? 0.11 : 0.05), bend = 1.1 + own.x;
    vec3 p = vec3(sin(rise) - sin(rise - bend * v), cos(rise - bend * v) - cos(rise), 0.0) / bend
        * (1.0 + 0.4 * own.y);
    float width = kind == BROAD ? 0.02 + 0.2 * pow(max(sin((v - 0.3) / 0.7 * PI), 0.0), 0.7)
        : 0.2 * sin(PI * (0.02 + 0.97 * pow(v, 0.8)));
    p += vec3(0.0, abs(across) * (kind == PALM ? -0.6 : 0.25), across) * width;
    p.xz *= turn(n * 2.4 + luck.x * 9.0);
    p += wind(place.xyz + n, t) * v * v;
    if (kind == PALM) {
        float up = n < 1.0 ? v : 1.0;
        if (n < 1.0) p = vec3(cos(uv.x * TAU), 0.0, sin(uv.x * TAU)) * 0.05;
        p += vec3((luck.x - 0.5) * up * up, (1.2 + 1.6 * luck.w) * up, -0.6 * luck.y * up * up);
    }
    return place.xyz + p * place.w;
}

void paint() {
    plant();
    vec2 p = vec2(spot.x * 2.0 - 1.0, spot.y);
    paint_leaf(p, mix(vec3(0.025, 0.15, 0.03), vec3(0.14, 0.28, 0.02), luck.y) * (0.5 + 0.8 * p.y));
    // In flower.
    if (kind == BROAD && luck.x < 0.2 && id % FRONDS < 5)
        albedo = albedo.g * mix(vec3(3.5, 0.1, 0.2), vec3(4.0, 1.2, 0.05), p.y * p.y);
    if (kind == PALM && id % FRONDS == 0) {
        albedo = vec3(0.25, 0.18, 0.1) * (0.6 + 0.5 * fract(p.y * 40.0));
        translucency = 0.0;
    } else if (kind != BROAD) {
        // Leaflets, and on a fern, teeth on those.
        float leaflet = abs(fract(p.y * 24.0 - abs(p.x) * float(1 + kind)) - 0.5);
        float teeth = kind == FERN ? 0.75 + 0.25 * abs(sin(p.x * 26.0)) : 0.9;
        cover = max(step(leaflet, 0.5 * teeth * sqrt(abs(1.0 - p.x * p.x))) * step(0.12, p.y),
            step(abs(p.x), 0.04));
        relief = 0.0;
        roughness = 0.5;
    }
}
