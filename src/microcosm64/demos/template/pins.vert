// Each pin rides the rings that spread from where the ball lands.

#include <prop.glsl>

uniform float hop;  // from 0 to 1 between two landings
uniform float glow;

void main() {
    float radius = length(instance_model[3].xz);
    float wave = -cos(radius * 1.5 - hop * 6.2832);
    vec3 vertex = vertex_position + vec3(0.0, wave * 0.5 / (1.2 + 0.15 * radius), 0.0);
    place(vertex, vertex, vertex_normal);
    float crest = smoothstep(0.2, 1.0, wave);
    tint.rgb = mix(vec3(0.01, 0.12, 0.18), vec3(0.8, 0.3, 0.1), crest * crest);
    tint.a = glow * crest * 3.0 * smoothstep(1.2, 1.5, vertex_position.y) / (1.0 + radius);
}
