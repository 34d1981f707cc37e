// The stack of sheets: colour in rgb, and in alpha the height from which Image casts shadows.
uniform vec2 rings[8]; // Petals turned, and shine, from the centre outwards
uniform float spread;
uniform float bass;

const float TAU = 6.2831853;
const vec3 GOLD = vec3(1.0, 0.8, 0.36);
const vec3 EMBER = vec3(1.0, 0.52, 0.14);
const vec3 PAPERS[8] = vec3[](
    vec3(0.96, 0.68, 0.24), vec3(0.78, 0.2, 0.2), vec3(0.97, 0.91, 0.78), vec3(0.93, 0.44, 0.3),
    vec3(0.97, 0.85, 0.68), vec3(0.3, 0.62, 0.58), vec3(0.12, 0.4, 0.47), vec3(0.11, 0.24, 0.37)
);

float cover(float edge) {
    return clamp(0.5 - edge * iResolution.y * 0.5, 0.0, 1.0);
}

vec4 addRing(vec4 below, int ring, float radius, float angle) {
    float rank = float(ring);
    float petals = 8.0 + 4.0 * floor(rank * 0.75);
    float shine = rings[ring].y;
    float tip = spread * (0.17 + 0.095 * rank + 0.011 * rank * rank) * (1.0 + 0.05 * shine);
    float turn = (ring % 2 == 0 ? 1.0 : -1.0) * (rings[ring].x + 0.1 * iTime);
    float across = fract(angle / TAU * petals + turn) * 2.0 - 1.0;
    float width = tip * TAU / petals * 0.5;
    vec2 petal = vec2(abs(across) * radius * TAU / petals * 0.5, radius - tip) / width;

    float outline = (length(petal + vec2(0.6, 1.45)) - 1.57) * width;
    outline = min(outline, (petal.y + 1.3) * width);
    float eye = (length(petal + vec2(0.55, 0.85)) - 0.74) * width;
    float fold = sin(across * TAU * 0.5) * width * iResolution.y * 0.2;
    vec3 paper = PAPERS[ring] * (0.95 + 0.05 * clamp(fold, -1.0, 1.0));
    paper = mix(paper, EMBER, shine * exp(-4.0 * max(eye / width, 0.0)));
    below = mix(below, vec4(GOLD * 1.3, 8.0 - rank), smoothstep(0.1, 0.6, shine) * cover(eye));
    return mix(below, vec4(paper, 8.0 - rank), cover(max(outline, -eye)));
}

vec4 backdrop(float radius, float angle) {
    float row = floor(radius * 9.0);
    float pins = 6.0 * row + 6.0;
    float around = fract(angle / TAU * pins + 0.3 * iTime * (mod(row, 2.0) - 0.5)) - 0.5;
    vec2 fromPin = vec2(around * radius * TAU / pins, radius - (row + 0.5) / 9.0);
    float wave = 0.5 + 0.5 * sin(row * 0.9 - iTime * 2.3 + 2.0 * cos(angle * 6.0));
    float pin = cover(length(fromPin) - 0.002 - wave * (0.009 + 0.008 * bass));
    return vec4(mix(vec3(0.08, 0.11, 0.23), GOLD, pin * (0.25 + 0.7 * wave)), 0.0);
}

void mainImage(out vec4 color, in vec2 pixel) {
    vec2 place = (2.0 * pixel - iResolution.xy) / iResolution.y;
    float radius = length(place);
    // atan(0, 0) is undefined, and an odd size puts a pixel there.
    float angle = radius > 0.0 ? atan(place.y, place.x) : 0.0;
    color = backdrop(radius, angle);
    for (int ring = 7; ring >= 0; ring--) {
        color = addRing(color, ring, radius, angle);
    }
    color = mix(color, vec4(PAPERS[7], 9.0), cover(radius - spread * (0.045 + 0.02 * bass)));
}
