// The light of one cell of caustics.vert. At a fold its area is zero, and the sun's disc keeps the
// light finite. Red and blue focus a little apart.

uniform float focus;

in float area, swell;
out vec4 color;

void main() {
    vec3 areas = area + vec3(0.05, 0.0, -0.05) * focus;
    color = vec4(swell * inversesqrt(areas * areas + 0.006 * focus), swell);
}
