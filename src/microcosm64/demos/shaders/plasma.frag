// The old sum of sines, folded through itself until it flows, and lit as a sheet of wet silk
// with hot seams.
#pragma microcosm hdr

float height(vec2 p) {
    // Everything winds into one whirlpool.
    p -= vec2(0.8, 0.1);
    float whirl = 3.4 / (1.0 + 0.55 * dot(p, p)) + iTime * 0.05;
    p *= mat2(cos(whirl), sin(whirl), -sin(whirl), cos(whirl));
    for (float fold = 1.0; fold < 7.0; fold++) {
        p += 0.5 / fold * sin(p.yx * fold * 0.9 + iTime * 0.22 * vec2(1.0, -1.3) + fold * 1.9);
        p *= mat2(0.8, 0.6, -0.6, 0.8);
    }
    return sin(p.x) + sin(p.y * 0.9 + iTime * 0.2);
}

void mainImage(out vec4 color, in vec2 pixel) {
    vec2 screen = (pixel - 0.5 * iResolution.xy) / iResolution.y;
    vec2 p = screen * 3.6, nudge = vec2(0.004, 0.0);
    float level = height(p);
    vec2 slope = (vec2(height(p + nudge), height(p + nudge.yx)) - level) / nudge.x;

    // Each band between two contours swells into a rounded fold.
    float band = level * 2.2 - iTime * 0.12, across = fract(band) * 2.0 - 1.0;
    float swell = sqrt(1.02 - across * across);
    vec3 n = normalize(vec3(slope * (across / swell * 0.55 - 0.15), 1.0));
    vec3 to_lamp = normalize(vec3(-0.5, 0.6, 0.62));

    // The dye shifts with the angle of view, as shot silk's does.
    float hue = level * 0.95 + 1.6 * n.z + 0.1 * iTime;
    vec3 dye = mix(vec3(0.0, 0.3, 0.6), vec3(0.8, 0.02, 0.2), step(0.0, cos(hue)));
    dye = mix(vec3(0.05, 0.01, 0.26), dye, cos(hue) * cos(hue));
    float lit = max(dot(n, to_lamp), 0.0);
    vec3 light = dye * (0.03 + 0.55 * lit * lit) * swell;
    light += (dye + 0.3) * 2.2 * pow(max(reflect(-to_lamp, n).z, 0.0), 90.0) * swell;

    // The seams are of one width on the screen, and the heat travels along them.
    float to_seam = (1.0 - abs(across)) / (length(slope) + 0.2);
    float swing = sin(p.x * 1.1 - p.y * 0.7 + round(band) * 2.4 + iTime * 0.7);
    float heat = pow(abs(0.5 + 0.5 * swing), 5.0);
    heat *= across * across * 1.6 / (0.6 + dot(p, p) * 0.35);
    light *= exp(-5.0 * heat * exp(-to_seam * 7.0));  // orange over blue would go grey
    light += vec3(1.0, 0.3, 0.06) * heat * (16.0 * exp(-to_seam * 44.0) + exp(-to_seam * 8.0));
    color = vec4(light * (1.0 - 0.6 * min(dot(screen, screen), 1.0)), 1.0);
}
