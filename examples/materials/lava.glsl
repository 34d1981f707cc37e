// Cooled rock, with relief, that glows in its cracks.

#include <noise.glsl>
#include <surface.glsl>

uniform float heat;

void surface(inout Surface s) {
    float from_crack = abs(fbm(s.local_position * 3.5, 3, 0));
    s.bump = 0.03 * smoothstep(0.0, 0.2, from_crack) + 0.006 * value_noise(s.local_position * 40.0, 1);
    s.emission = heat * vec3(5.0, 0.7, 0.05) * exp(-45.0 * from_crack);
}
