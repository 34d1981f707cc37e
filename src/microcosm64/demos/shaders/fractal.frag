// An endless dive into a Julia set, worked as gold filigree on enamel and set with embers.
//
// The map is z -> z (lambda + z). Near 0 it only multiplies by lambda, so the set looks the same
// again each time that the view has shrunk and turned by lambda. The dive is that one step, over
// and over, which is why it never runs out of precision.
#pragma microcosm hdr

const float TAU = 6.2831853;
const float STEPS_PER_SECOND = 2.6;
const float VIEW_HEIGHT = 0.12;
const float GEM_RADIUS = 0.13;  // as it is after the orbit has magnified it
const int MAX_ITERATIONS = 240;

vec2 times(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

vec2 over(vec2 a, vec2 b) {
    return times(a, vec2(b.x, -b.y)) / dot(b, b);
}

vec2 polar(float radius, float angle) {
    return radius * vec2(cos(angle), sin(angle));
}

// The series for the map under which the iteration is exactly a multiplication (Koenigs's).
// Without it the picture would jump a little at each step. `slope` is its derivative.
vec2 unbend(vec2 w, vec2 lambda, out vec2 slope) {
    vec2 terms[8];
    terms[0] = w;
    vec2 sum = w, power = lambda;
    slope = w;
    for (int n = 1; n < 8; n++) {
        vec2 square = vec2(0.0);
        for (int k = 0; k < n; k++) square += times(terms[k], terms[n - 1 - k]);
        power = times(power, lambda);
        terms[n] = over(square, power - lambda);
        sum += terms[n];
        slope += float(n + 1) * terms[n];
    }
    slope = over(slope, w);
    return sum;
}

// What a pixel's orbit tells of its surroundings. Lengths are in screen heights.
struct Orbit {
    float gap;  // to the set
    vec2 away;  // from the set
    float escape;  // how many steps it took, made smooth
    vec2 from_gem;  // the centre of the largest gem that is near
    float gem_radius;
};

Orbit follow(vec2 z, vec2 slope, vec2 lambda) {
    Orbit orbit = Orbit(0.0, vec2(0.0), 0.0, vec2(1.0), 0.0);
    for (int n = 0; n < MAX_ITERATIONS && dot(z, z) < 1e4; n++) {
        // -lambda maps to 0, so an orbit that passes it began near the eye of a smaller spiral.
        vec2 miss = z + lambda;
        if (orbit.gem_radius == 0.0 && dot(miss, miss) < 2.0 * GEM_RADIUS * GEM_RADIUS) {
            orbit.from_gem = over(miss, slope);
            orbit.gem_radius = GEM_RADIUS / length(slope);
        }
        slope = times(slope, lambda + 2.0 * z);
        z = times(z, miss);
        orbit.escape++;
    }
    z += 0.5 * lambda;
    float size = length(z), stretch = length(slope);
    if (size > 50.0 && stretch < 1e18) {
        orbit.gap = size * log(size) / stretch;
        orbit.away = normalize(over(z, slope / stretch));
        orbit.escape -= log2(log(size));
    }
    return orbit;
}

// `light` with a domed gem set over it, which burns with `fire`.
vec3 with_gem(vec3 light, vec2 from_centre, float radius, float fire, vec3 to_lamp) {
    float range = length(from_centre), pixel = 1.0 / iResolution.y;
    if (range > 1.4 * radius) return light;
    vec2 disc = from_centre / max(radius, range);
    vec3 n = vec3(disc, sqrt(max(1.0 - dot(disc, disc), 0.0)));
    // A cabochon gathers the light on its far side.
    float depths = pow(0.5 + 0.5 * dot(n, normalize(vec3(-to_lamp.xy, 1.0))), 11.0);
    vec3 gem = vec3(1.0, 0.004 + 0.03 * depths * depths, 0.016) * (0.02 + fire * depths);
    gem += 3.0 * pow(max(dot(n, normalize(to_lamp + vec3(0.0, 0.0, 1.0))), 0.0), 90.0);
    float is_resolved = smoothstep(0.5, 2.0, radius / pixel);  // a smaller one would only twinkle
    vec3 setting = light * mix(0.1, 1.0, smoothstep(radius, 1.4 * radius, range));
    return mix(light, mix(gem, setting, smoothstep(-pixel, pixel, range - radius)), is_resolved);
}

void mainImage(out vec4 color, in vec2 pixel) {
    // Close to two fifths of a turn, so that five arms curl into each eye.
    float growth = 1.0422 + 0.0005 * sin(0.21 * iTime);
    float curl = TAU * (0.00895 + 0.0001 * sin(0.13 * iTime));
    vec2 lambda = polar(growth, TAU * 0.4 + curl);

    // The view turns with the curl alone. The two fifths are made up at each whole step.
    float steps = iTime * STEPS_PER_SECOND;
    float zoom = VIEW_HEIGHT * pow(growth, -fract(steps));
    vec2 lens = polar(zoom, TAU * 0.4 * mod(floor(steps), 5.0) - curl * fract(steps));
    vec2 screen = (pixel - 0.5 * iResolution.xy) / iResolution.y;
    vec2 from_eye = screen - vec2(0.19, 0.04);
    float reach = length(from_eye), pixel_size = 1.0 / iResolution.y;
    vec2 bend, z = unbend(times(from_eye, lens) + 1e-9, lambda, bend);
    Orbit orbit = follow(z, times(bend, lens), lambda);
    vec3 to_lamp = normalize(vec3(vec2(sin(0.3 * iTime - 1.0), 1.0) - 0.6 * screen, 0.8));

    // The enamel runs from night blue to turquoise as the set comes near, over engine turning.
    float nearness = exp(-orbit.gap * 50.0 / (0.3 + reach));
    vec3 enamel = mix(vec3(0.001, 0.003, 0.022), vec3(0.0, 0.1, 0.16), nearness);
    float groove = sin(orbit.escape * TAU) * smoothstep(3.0, 12.0, orbit.gap / pixel_size);
    enamel *= 1.0 + 0.2 * groove * dot(orbit.away, to_lamp.xy);

    // The gold is a wire of round section that follows the set, and shades the enamel.
    float width = 0.003 * (0.08 + reach);
    float across = min(orbit.gap / width, 1.0);
    vec3 n = vec3(orbit.away * across, sqrt(1.0 - across * across));
    float lit = max(dot(n, to_lamp), 0.0);
    float glint = pow(max(dot(n, normalize(to_lamp + vec3(0.0, 0.0, 1.0))), 0.0), 24.0);
    // Metal is mostly a mirror: each curl is tilted, and catches the lamp or the dark.
    float catches = pow(0.5 + 0.5 * sin(7.0 * dot(screen, to_lamp.xy) + orbit.escape * 0.045), 3.0);
    vec3 gold = vec3(1.0, 0.42, 0.08) * (0.03 + (0.3 + 1.1 * catches) * lit * lit);
    gold += vec3(1.0, 0.66, 0.26) * glint * across * 3.5;
    enamel *= 1.0 - exp(-0.25 * orbit.gap / width) * (0.6 - 0.45 * dot(orbit.away, to_lamp.xy));
    vec3 light = mix(gold, enamel, smoothstep(-pixel_size, pixel_size, orbit.gap - width));

    // Waves of heat run out from the great eye, and wake the gems as they pass.
    float wave = pow(0.5 + 0.5 * sin(3.0 * log(reach + 0.02) - 1.5 * iTime), 4.0);
    light = with_gem(light, orbit.from_gem, orbit.gem_radius, 0.5 + 5.0 * wave, to_lamp);
    light *= 1.0 + vec3(5.0, 3.0, 1.0) * exp(-11.0 * reach);
    light += vec3(1.0, 0.36, 0.1) * 0.0012 / (reach * reach + 0.00002) * exp(-16.0 * reach);
    color = vec4(light * (1.0 - 0.7 * min(dot(screen, screen), 1.0)), 1.0);
}
