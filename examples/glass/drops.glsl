// Drops that run into each other, as a distance function.

#include <distance.glsl>

uniform float time;

float shape_distance(vec3 p) {
    float nearest = length(p + vec3(0.0, 0.3, 0.0)) - 0.62;
    for (float n = 0.0; n < 4.0; n++) {
        vec3 centre = vec3(0.8, 0.7, 0.5) * sin(vec3(0.5, 0.7, 0.4) * time + n * vec3(1.7, 2.6, 4.1));
        nearest = smooth_union(nearest, distance(p, centre) - 0.2 - 0.05 * n, 0.3);
    }
    return nearest;
}
