// Each copy is one frond, and a fern is a ring of them.

#include "field.glsl"

const int FRONDS = 12;

void placement(inout Copy c, float t) {
    vec4 plant = random4(c.index / FRONDS, 7);
    // They keep to the sides, and leave the view open.
    float side = plant.x < 0.5 ? 0.72 * plant.x : 0.28 + 0.72 * plant.x;
    c.position = scattered(vec2(side, plant.y), 3.4, 24.0);
    c.axes = rotation(UP, 2.4 * float(c.index));
    c.scale = 0.8 + 0.35 * plant.z;
    c.color.rgb = mix(vec3(0.06, 0.22, 0.03), vec3(0.2, 0.36, 0.03), plant.w);
}

// It leaves the ground steeply, the young ones most so, and arches over.
void shape(inout Vertex v) {
    float along = v.uv.y, across = 2.0 * v.uv.x - 1.0;
    float rise = 1.55 - 0.04 * float(v.copy % FRONDS), bend = 0.9 + random4(v.copy, 8).x;
    float angle = rise - bend * along * along, width = 0.15 * sin(PI * (0.02 + 0.97 * along));
    float lean = rise - 0.45 * bend * along * along;
    v.position = along * vec3(cos(lean), sin(lean), 0.0)
        + width * vec3(0.3 * abs(across) * vec2(sin(angle), -cos(angle)), across);
}

void animate(inout Vertex v, Copy c, float t) {
    sway(v, c, t, 0.5 * v.uv.y * v.uv.y);
}

// Leaflets with teeth, cut out of the sheet, on both sides of a stalk.
void surface(inout Surface s) {
    float across = abs(2.0 * s.uv.x - 1.0);
    float leaflet = abs(fract(22.0 * s.uv.y - 1.5 * across) - 0.5);
    float width = 0.46 * sqrt(max(1.0 - across * across, 0.0)) * (0.75 + 0.25 * abs(sin(28.0 * across)));
    s.alpha = float(across < 0.04 || leaflet < width && s.uv.y > 0.2);
    s.color *= 0.3 + 0.9 * s.uv.y;
    s.ambient_occlusion = 0.2 + 0.6 * s.uv.y;
}
