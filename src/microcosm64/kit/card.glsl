// All of a drawing's shapes on one quad, so that they have no depths to fight over.

#include <surface.glsl>
#include "../render/canvas/outline.glsl"

uniform int mc_shape_count;
uniform float mc_outline;
uniform vec4 mc_outline_color;

void surface(inout Surface s) {
    vec2 point = s.local_position.xy;
    mat2 footprint = mat2(dFdx(point), dFdy(point));
#ifdef MC_CUTOUT
    // It is sampled at a point, as a triangle is, so that thin strokes average to their coverage.
    footprint = mat2(0.01 * length(fwidth(point)) + 1e-9);
#endif
    mat2 to_pixels = inverse(footprint);
    vec2 margin = mc_pen_radius + mc_outline + abs(footprint[0]) + abs(footprint[1]);
    vec4 paint = vec4(0.0);
    float covered = 0.0, grown = 0.0, away;
    for (int record = 0; record < mc_shape_count * MC_RECORD_TEXELS; record += MC_RECORD_TEXELS) {
        vec4 box = mc_texel(record), fill = mc_texel(record + 2);
        vec2 p = point - mc_texel(record + 3).xy;
        bool is_near = p == clamp(p, box.xy - margin, box.zw + margin);
        vec2 covers = mc_coverages(is_near ? mc_texel(record + 1).xy : vec2(0.0), p, to_pixels, mc_outline, away);
        paint = mix(paint, vec4(pow(fill.rgb, vec3(2.2)), 1.0), covers.x * fill.a);
        covered = max(covered, covers.x);
        grown = max(grown, covers.y);
    }
    paint += vec4(pow(mc_outline_color.rgb, vec3(2.2)), 1.0) * mc_outline_color.a * (grown - covered);
    s.color *= paint.rgb / max(paint.a, 1e-6);
    s.alpha *= min(paint.a, 1.0);
}
