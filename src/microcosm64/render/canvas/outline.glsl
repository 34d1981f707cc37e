// How much of a pixel an outline covers, and how far away it is, from its curves themselves.
// A curve is taken relative to the pixel's centre, as a + (2 b + c t) t for t from 0 to 1.

#include "table.glsl"

// The t at which a curve is nearest, by Newton's method from the nearest point of its chord. The
// readers split curves that turn through more than a right angle, so there is one minimum.
float mc_nearest(vec2 a, vec2 b, vec2 c) {
    vec2 chord = 2.0 * b + c;
    float t = clamp(-dot(a, chord) / (dot(chord, chord) + 1e-20), 0.0, 1.0);
    for (int i = 0; i < 3; i++) {
        vec2 point = a + (2.0 * b + c * t) * t, slope = b + c * t;
        float curvature = 2.0 * dot(slope, slope) + max(dot(point, c), 0.0);
        t = clamp(t - dot(point, slope) / (curvature + 1e-20), 0.0, 1.0);
    }
    return t;
}

// The distance from `p` to the nearest of the curves in that span of texels.
float mc_outline_distance(vec2 span, vec2 p) {
    float nearest = 1e9;
    for (int i = int(span.x); i < int(span.y); i += 2) {
        vec4 curve = mc_texel(i);
        vec2 a = curve.xy - p, b = curve.zw - curve.xy, c = mc_texel(i + 1).xy - curve.zw - b;
        float t = mc_nearest(a, b, c);
        nearest = min(nearest, length(a + (2.0 * b + c * t) * t));
    }
    return nearest;
}

// The share of a pixel that a stroke covers. Both lengths are in pixels.
float mc_stroke_coverage(float radius, float away) {
    return clamp(radius - away + 0.5, 0.0, min(2.0 * radius, 1.0));
}

// The signed area to the left of a line, within the unit square. By Green's theorem, those of a
// closed contour add up to the area that it has there.
float mc_area_beside(vec2 a, vec2 b) {
    vec2 y = clamp(vec2(a.y, b.y), 0.0, 1.0);
    if (y.x == y.y) return 0.0;
    vec2 x = a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)), inside = clamp(x, 0.0, 1.0);
    vec2 beyond = max(x, 1.0);
    float swept = (inside.y - inside.x) * (inside.x + inside.y) * 0.5 + (beyond.y - beyond.x);
    return (y.y - y.x) * (abs(x.y - x.x) < 1e-4 ? inside.x : swept / (x.y - x.x));
}

// The share of the pixel at `p` that is inside the contours. `to_pixels` takes a step from `p` to
// pixels. Each curve stands in as four lines: two short ones where it passes nearest, and chords
// from those to its ends, which lie on the same side of the pixel as it does.
float mc_fill_coverage(vec2 span, vec2 p, mat2 to_pixels) {
    float area = 0.0;
    for (int i = int(span.x); i < int(span.y); i += 2) {
        vec4 curve = mc_texel(i);
        vec2 end = mc_texel(i + 1).xy, a = curve.xy - p, b = curve.zw - curve.xy, c = end - curve.zw - b;
        float t = mc_nearest(a, b, c), step_t = 0.35 / (length(to_pixels * (b + c * t)) + 1e-9);
        vec2 from = to_pixels * a + 0.5;
        for (int n = -1; n < 2; n++) {
            float u = clamp(t + float(n) * step_t, 0.0, 1.0);
            vec2 to = to_pixels * (a + (2.0 * b + c * u) * u) + 0.5;
            area += mc_area_beside(from, to);
            from = to;
        }
        area += mc_area_beside(from, to_pixels * (end - p) + 0.5);
    }
    return min(abs(area), 1.0);
}

// For a shape of either kind: its coverage, and the coverage of all within `reach` of it.
// `away` is the distance to it, which is 0 inside.
vec2 mc_coverages(vec2 span, vec2 p, mat2 to_pixels, float reach, out float away) {
    float pixels = sqrt(abs(determinant(to_pixels)));
    vec2 none = vec2(0.0);  // a loop that has nothing to do is skipped, where a branch may not be
    away = mc_outline_distance(reach + mc_pen_radius > 0.0 ? span : none, p);
    float own = mc_fill_coverage(mc_pen_radius > 0.0 ? none : span, p, to_pixels);
    float grown = mc_stroke_coverage((mc_pen_radius + reach) * pixels, away * pixels);
    if (mc_pen_radius > 0.0) own = mc_stroke_coverage(mc_pen_radius * pixels, away * pixels);
    else grown = own > 0.5 ? min(own + reach * pixels, 1.0) : min(grown, own + 2.0 * reach * pixels);
    away = own > 0.5 ? 0.0 : max(away - mc_pen_radius, 0.0);
    return vec2(own, max(own, grown));
}
