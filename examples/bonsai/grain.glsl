// Plates with cracks between them, which tile: bark if they are long, and a glaze if they are not.

#include <surface.glsl>
#include <tiled_noise.glsl>

uniform ivec2 plates;
uniform float crack, depth;

void surface(inout Surface s) {
    vec2 p = s.uv * vec2(plates);
    float mottle = gradient_fbm(p, plates, 4, 1);
    vec3 cell = cellular_noise(p + 0.3 * mottle, plates, 2);
    float plate = smoothstep(0.0, crack, cell.y - cell.x);
    s.color = vec3(mix(0.25, 0.75 + 0.2 * cell.z, plate) + 0.3 * mottle * plate);
    s.roughness = 1.0 - 0.3 * plate;
    s.bump = depth * (plate + mottle);
}
