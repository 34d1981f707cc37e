// Sea fans, as cards that crowd the rocks and fringe the colonies.

#include "land.glsl"

void placement(inout Copy c, float t) {
    vec4 luck = place_in_colony(c, c.index, 24, 8, 0.75);
    c.axes *= rotation(X, sin(float(c.index)) * 0.7);
    c.scale *= 1.7;
    if (fract(luck.y * 30.0) > 0.55) c.color.rgb = mix(vec3(0.9, 0.45, 0.05), vec3(0.7, 0.25, 0.35),
        luck.w);
}

void shape(inout Vertex v) {
    v.position.y += 0.4;
}

void animate(inout Vertex v, Copy c, float t) {
    v.position.z += 0.1 * v.uv.y * sin(t + c.position.z);
}

void surface(inout Surface s) {
    // It forks again and again on its way out from the foot, and each twig ends where it likes.
    vec2 p = s.uv - vec2(0.5, 0.0);
    vec4 wander = tile(p * 0.12 + float(s.copy) * 0.37);
    float reach = length(p * vec2(1.5, 1.0)), forks = 5.5 * sqrt(reach), twigs = exp2(floor(forks));
    float off_twig = abs(abs(fract((atan(p.x, p.y) * 0.36 + 0.5 + (wander.b - 0.5) * reach * 0.5)
        * twigs) - 0.5) - 0.25 * fract(forks)) / twigs * reach;
    s.alpha = 0.5 + min(0.009 - 0.005 * reach - off_twig, 0.3 + wander.b * 0.7 - reach);
    s.color *= 0.25 + reach;
    s.emission = s.color * sunlight.g * 0.1
        // In the deep.
        + vec3(0.05, 0.6, 0.9) * ramp(0.4, 0.8, reach) * ramp(0.5, 0.05, sunlight.g);
    s.translucency = 0.5;
    s.ior = 1.0;
}
