// Wind waves on deep water. Lengths are in metres, and time is in seconds.

// The sea at the place `p` and the time `t`, under a wind along +y of `p`. x is its height, yz its
// slope along `p`, and w the perceptual roughness of the waves that are too small to show.
// `wavelength` is that of the longest waves. `footprint` is the width of a pixel or of a mesh's
// cell there: a wave fades into roughness before it is short enough to alias.
//
// The waves are all equally steep, as in Phillips's spectrum (1958), and each travels at the speed
// that gravity gives its length. Short ones stray further from the wind. Each wave shifts the
// shorter ones towards its crests, so no two stretches of sea are alike.
vec4 ocean(vec2 p, float t, float wavelength, float footprint) {
    const float WAVES = 30.0, STEEPNESS = 0.075, GRAVITY = 9.81, CALM = 0.06;
    vec4 sea = vec4(0.0);
    float n = 0.0, unseen = WAVES;
    for (; n < WAVES && wavelength > 2.0 * footprint; n++) {
        float k = 6.2832 / wavelength,
            shown = smoothstep(2.0, 5.0, wavelength / (footprint + 1e-9));
        vec2 heading = sin(sin(n * 2.4) * (0.7 + 0.06 * n) + vec2(0.0, 1.5708));
        // A crest wanders, and dies away along its length.
        float along = k * (heading.x * p.y - heading.y * p.x) + n;
        float phase = k * dot(heading, p) - sqrt(GRAVITY * k) * t + n * n + 1.5 * sin(along * 0.23);
        float size = shown * (1.0 + 0.7 * sin(along * 0.17 + phase * 0.13));
        // Sharp crests and broad troughs. The mean of exp(sin) is 1.266.
        float crest = exp(sin(phase)), slope = crest * cos(phase);
        sea.xyz += size * STEEPNESS * 0.7 * vec3((crest - 1.266) / k, heading * slope);
        p += shown * heading * slope * 0.09 / k;
        unseen -= shown * shown;
        wavelength *= 0.83;
    }
    // GGX's alpha is about the root of the mean square slope, and roughness is its root.
    sea.w = CALM + 0.7 * sqrt(STEEPNESS * sqrt(0.4 * unseen));
    return sea;
}
