// Drops that run into each other, as a distance function.

#include <distance.glsl>
#include <surface.glsl>

uniform float time;

float drops(vec3 p) {
    float nearest = length(p + vec3(0.0, 0.3, 0.0)) - 0.62;
    for (float n = 0.0; n < 4.0; n++) {
        vec3 centre = vec3(0.8, 0.7, 0.5) * sin(vec3(0.5, 0.7, 0.4) * time + n * vec3(1.7, 2.6, 4.1));
        nearest = smooth_union(nearest, distance(p, centre) - 0.2 - 0.05 * n, 0.3);
    }
    return nearest;
}

void surface(inout Surface s) {
    // The prop is not turned or scaled, so the view is the same in the mesh's own space.
    float along = 0.0, gap = 1.0;
    for (float n = 0.0; n < 48.0 && gap > 1e-4 && along < 4.0; n++)
        along += gap = drops(s.local_position - s.view * along);
    vec3 p = s.local_position - s.view * along;
    vec2 e = vec2(1e-3, 0.0);
    s.position -= s.view * along;
    s.normal = vec3(drops(p + e.xyy), drops(p + e.yxy), drops(p + e.yyx)) - drops(p);
    s.alpha = step(gap, 0.01);
}
