#include "scroll.glsl"
out vec2 corner;
out vec3 tint;

void main() {
    vec4 note = notes[gl_VertexID / 6 * 2];  // time, length, pitch and velocity
    corner = vec2(0x32 >> gl_VertexID % 6 & 1, 0x2c >> gl_VertexID % 6 & 1);
    float age = time - note.x, flare = age < 0.0 ? 0.0 : exp(-3.0 * age / (note.y + 0.3));
    tint = notes[gl_VertexID / 6 * 2 + 1].rgb * note.w * (0.7 + 1.3 * flare);
    float across = NOW + (corner.x * (note.y - 0.02) - age) / WIDTH_S;
    float up = (note.z - 4.0 + (corner.y - 0.5) * (1.5 + flare)) / 108.0;
    gl_Position = vec4(2.0 * vec2(across, up) - 1.0, 0.0, 1.0);
}
