// A spray of leaves, cut out of one card.

#include <noise.glsl>
#include <surface.glsl>

void surface(inout Surface s) {
    s.alpha = 0.0;
    for (int leaf = 0; leaf < 90; leaf++) {
        float along = float(leaf), angle = along * 2.4 + hash_float(leaf, 0);
        vec2 outwards = vec2(cos(angle), sin(angle));
        vec2 p = (s.uv - 0.5 - outwards * 0.045 * sqrt(along)) / 0.055;
        p = vec2(dot(p, outwards), dot(p, vec2(-outwards.y, outwards.x)));
        if (abs(p.y) < 0.4 * (1.0 - p.x * p.x)) {
            s.alpha = 1.0;
            s.color = mix(vec3(0.04, 0.16, 0.01), vec3(0.2, 0.35, 0.02), hash_float(leaf, 1));
        }
    }
}
