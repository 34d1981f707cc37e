/*{
    "DESCRIPTION": "An ISF shader: the spectrum as rings of light, which leave trails.",
    "INPUTS": [
        {"NAME": "spectrum", "TYPE": "audioFFT", "MAX": 64},
        {"NAME": "tint", "TYPE": "color", "DEFAULT": [1.0, 0.35, 0.15, 1.0]},
        {"NAME": "trails", "TYPE": "float", "DEFAULT": 0.9, "MIN": 0.0, "MAX": 0.99},
        {"NAME": "sides", "TYPE": "long", "VALUES": [3, 4, 6, 99], "DEFAULT": 6},
        {"NAME": "flash", "TYPE": "event"}
    ],
    "PASSES": [{"TARGET": "last", "PERSISTENT": true, "FLOAT": true}]
}*/

void main() {
    vec2 p = (gl_FragCoord.xy - 0.5 * RENDERSIZE) / RENDERSIZE.y;
    float sector = 6.2832 / float(sides), angle = atan(p.y, p.x + 1e-6) + 0.2 * TIME;
    float radius = length(p) * cos(mod(angle, sector) - 0.5 * sector);
    float ring = floor(radius * 16.0);
    float level = IMG_NORM_PIXEL(spectrum, vec2(ring * ring / 200.0, 0.5)).r;
    float line = exp(-abs(fract(radius * 16.0) - 0.5) * 9.0 / (0.5 + level)) * (0.9 + 2.5 * level);
    line *= exp(-2.6 * radius);
    // The last frame drifts outwards, and cools towards blue as it fades.
    vec3 before = IMG_NORM_PIXEL(last, 0.5 + (isf_FragNormCoord - 0.5) * 0.994).rgb;
    vec3 faded = trails * mix(before, before.brr * vec3(0.3, 0.5, 1.2), 0.08);
    gl_FragColor = vec4(max(faded, tint.rgb * line + float(flash)), 1.0);
}
