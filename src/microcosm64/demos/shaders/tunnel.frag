// A flight down a winding six-sided duct of black glass and steel, lit only by its neon.
#pragma microcosm hdr

const float TAU = 6.2831853;
const float RIB_SPACING = 2.0;
const float SPEED = 3.0;
const float FAR = 34.0;

mat2 turn(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

vec2 centre_line(float z) {
    return vec2(2.0 * sin(z * 0.13), 1.2 * sin(z * 0.09 + 1.0));
}

// A point as (across its wall from the middle, in from that wall, along from the nearest rib).
vec3 on_wall(vec3 p) {
    vec2 q = abs(turn(p.z * 0.045) * (p.xy - centre_line(p.z)));
    const vec2 MIRROR = vec2(-0.8660254, 0.5);
    q -= 2.0 * min(dot(MIRROR, q), 0.0) * MIRROR;
    return vec3(abs(q.x), 1.7 - q.y, p.z - RIB_SPACING * round(p.z / RIB_SPACING));
}

// The way to the nearest neon ring, in the wall's terms: each rib carries one on its inner face.
float neon_distance(vec3 w) {
    return length(vec3(max(w.x - 0.62, 0.0), w.y - 0.3, w.z)) - 0.011;
}

// Each ring has its colour, and waves of brightness run down the duct ahead of the camera.
vec3 neon(float z) {
    float ring = round(z / RIB_SPACING);
    float blend = step(2.0, mod(ring, 3.0));
    float wave = pow(0.5 + 0.5 * sin(ring * 0.9 - iTime * 4.0), 6.0);
    return mix(vec3(0.025, 0.33, 1.0), vec3(1.0, 0.04, 0.2), blend) * (0.4 + 1.1 * wave);
}

float box(vec3 p, vec3 half_size) {
    vec3 q = abs(p) - half_size;
    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}

float steel_distance(vec3 w) {
    float rib = box(vec3(0.0, w.yz), vec3(1.0, 0.22, 0.1)) - 0.03;
    float bracket = box(vec3(w.x - 0.9, w.yz), vec3(0.17, 0.3, 0.16)) - 0.03;
    float pipes = length(vec2(abs(w.x - 0.78) - 0.055, w.y - 0.11)) - 0.036;
    pipes -= 0.014 * (1.0 - smoothstep(0.03, 0.05, abs(abs(w.z) - 0.6)));  // collars
    return min(min(rib, bracket), pipes);
}

float scene_distance(vec3 p) {
    vec3 w = on_wall(p);
    // Two bevelled panes to a wall, between each pair of ribs.
    float pane = box(vec3(w.x - 0.33, w.y, abs(w.z) - 1.0), vec3(0.28, 0.02, 0.74)) - 0.025;
    return min(min(w.y, pane), steel_distance(w));
}

vec3 normal_at(vec3 p) {
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {  // of a tetrahedron
        vec3 offset = vec3((corner + 3) >> 1 & 1, corner >> 1 & 1, corner & 1) * 2.0 - 1.0;
        sum += offset * scene_distance(p + offset * 0.002);
    }
    return normalize(sum + 1e-9);
}

// Marches to the first solid, and gathers the neon's light on the way.
float march(vec3 origin, vec3 ray, int steps, inout vec3 glow) {
    float t = 0.02;
    for (; steps > 0 && t < FAR; steps--) {
        vec3 p = origin + ray * t;
        float tube = neon_distance(on_wall(p)), solid = scene_distance(p);
        if (solid < 0.001 * t) break;
        float stride = 0.85 * min(solid, max(tube, 0.008 + 0.001 * t));
        float outside = max(tube, 0.0);
        float density = 0.06 * exp(-30.0 * outside) / (outside * outside + 0.0004);
        vec3 gas = neon(p.z);
        gas += 0.25 * length(gas) * exp(-150.0 * outside);  // the tube itself burns white
        glow += gas * stride * density * exp(-0.1 * t);
        t += stride;
    }
    return t;
}

// The light of the two nearest rings on a surface.
vec3 ring_light(vec3 p, vec3 n, vec3 ray) {
    vec3 sum = vec3(0.0);
    vec2 outward = normalize(p.xy - centre_line(p.z));
    for (float side = 0.0; side < 2.0; side++) {
        float z = RIB_SPACING * (floor(p.z / RIB_SPACING) + side);
        vec3 to_ring = vec3(centre_line(z) + outward * 1.15, z) - p;
        float range = length(to_ring);
        float reach = smoothstep(0.0, 1.0, 1.0 - abs(z - p.z) / RIB_SPACING);
        float sheen = 6.0 * pow(max(dot(reflect(ray, n), to_ring / range), 0.0), 22.0);
        float matte = 0.05 + 0.55 * max(dot(n, to_ring / range), 0.0);
        vec3 lamp = mix(neon(z), vec3(0.3 * length(neon(z))), 0.25);
        sum += lamp * reach * (matte + sheen) / (0.3 + range * range);
    }
    return sum + vec3(0.05, 0.03, 0.1) * (0.5 + 0.5 * n.z * n.z);
}

void mainImage(out vec4 color, in vec2 pixel) {
    float z = iTime * SPEED + 5.0;
    vec3 origin = vec3(centre_line(z) + vec2(0.25 * sin(iTime * 0.5), -0.35), z);
    vec3 forward = normalize(vec3(centre_line(z + 4.5), z + 4.5) - origin);
    vec3 right = normalize(cross(forward, vec3(0.25 * sin(z * 0.13), 1.0, 0.0)));  // banking
    vec2 screen = (pixel - 0.5 * iResolution.xy) / iResolution.y;
    vec3 ray = normalize(forward * 0.72 + screen.x * right + screen.y * cross(right, forward));

    vec3 light = vec3(0.0), carried = vec3(1.0);
    for (int bounce = 0; bounce < 2; bounce++) {
        vec3 glow = vec3(0.0);
        float t = march(origin, ray, bounce == 0 ? 110 : 44, glow);
        origin += ray * t;
        vec3 n = normal_at(origin), w = on_wall(origin);
        bool is_steel = steel_distance(w) < 0.002 * t + 0.002;
        float clear = exp(-0.0035 * t * t);
        vec3 albedo = is_steel ? vec3(0.3, 0.26, 0.22) : vec3(0.03, 0.032, 0.045);
        vec3 daylight = 9.0 * pow(vec3(1.0 - clear), vec3(9.0, 18.0, 7.0));  // never reached
        albedo *= 0.25 + 0.75 * clamp(scene_distance(origin + n * 0.09) / 0.09, 0.0, 1.0);
        light += carried * (glow + daylight + clear * albedo * ring_light(origin, n, ray));
        float fresnel = pow(1.0 - max(dot(n, -ray), 0.0), 3.0);
        // Only the flat glass mirrors: a reflection in a bevel would be one glittering pixel wide.
        if (is_steel) break;
        float inset = min(0.28 - abs(w.x - 0.33), 0.74 - abs(abs(w.z) - 1.0));
        carried *= clear * (0.08 + 0.55 * fresnel) * smoothstep(0.0, 0.05, inset);
        origin += n * 0.01;
        ray = reflect(ray, n);
    }
    color = vec4(light * (1.0 - 0.55 * min(dot(screen, screen), 1.0)), 1.0);
}
