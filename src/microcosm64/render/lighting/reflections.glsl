// Light that is looked up in a picture: a mirror's, or the frame's own. Each function gives it
// premultiplied by how far it can be trusted, and the probes make up the rest.

#include "brdf.glsl"

// Rougher than this, a probe's blur is as good.
const float MC_ROUGHEST_REFLECTION = 0.6;

vec2 mc_uv_of(vec4 clip) {
    return clip.xy / max(clip.w, 1e-6) * 0.5 + 0.5;
}

// Texels to a unit of length, at a view depth of 1.
float mc_zoom(sampler2D picture) {
    return length(transpose(view_projection)[1].xyz) * 0.5 * float(textureSize(picture, 0).y);
}

// The mipmap level at which a texel is `width` wide, at the view depth `depth`.
float mc_level_for(sampler2D picture, float width, float depth) {
    return log2(max(width / depth * mc_zoom(picture), 1.0));
}

float mc_sharp_share(mc_Lobe lobe) {
    return 1.0 - smoothstep(0.7 * MC_ROUGHEST_REFLECTION, MC_ROUGHEST_REFLECTION, lobe.roughness);
}

#ifdef MC_MIRROR
uniform sampler2D mc_mirror_map;  // light, and its distance from the mirrored eye
uniform mat4 mc_mirror_view;
uniform vec4 mc_mirror;  // its plane, or zeros when there is no picture

vec4 mc_mirrored(Surface s, mc_Lobe lobe) {
    const float TAPS = 6.0;
    float alpha = lobe.roughness * lobe.roughness, here = distance(s.position, eye_position);
    // What is close to the mirror is reflected sharply, so find how far off that is.
    vec2 uv = mc_uv_of(mc_mirror_view * vec4(s.position, 1.0));
    float far = textureLod(mc_mirror_map, uv, 0.0).a - here;
    far = far < -0.01 * here ? 3.0 * here : clamp(far, 0.0, 3.0 * here);
    float level = mc_level_for(mc_mirror_map, far * alpha, here + far);
    // Each tap is one microfacet's ray, which draws highlights out towards the eye as wet streets do.
    mat3 axes = mc_axes(lobe.n, s.view);
    vec3 sum = vec3(0.0);
    for (float tap = mc_noise(2.0); tap < TAPS; tap++) {
        vec2 slope = mc_spiral(tap, mc_noise(9.0)) * alpha * sqrt(tap / (1.25 * TAPS - tap));
        vec3 ray = reflect(-s.view, normalize(axes * vec3(slope, 1.0)));
        ray += mc_mirror.xyz * max(-2.0 * dot(ray, mc_mirror.xyz), 0.0);
        uv = mc_uv_of(mc_mirror_view * vec4(s.position + ray * far, 1.0));
        sum += textureLod(mc_mirror_map, uv, level).rgb / TAPS;
    }
    float lies_in_it = smoothstep(0.9, 0.98, dot(s.geometric_normal, mc_mirror.xyz));
    return lies_in_it > 0.0 ? vec4(sum, 1.0) * lies_in_it * mc_sharp_share(lobe) : vec4(0.0);
}
#endif

#if defined MC_SCREEN_REFLECTIONS || defined MC_TRANSMISSION
uniform sampler2D mc_picture;  // light, and its view depth
uniform bool mc_has_picture;

float mc_depth_at(vec2 uv) {
    ivec2 size = textureSize(mc_picture, 0);
    return texelFetch(mc_picture, clamp(ivec2(uv * vec2(size)), ivec2(0), size - 1), 0).a;
}
#endif

#ifdef MC_SCREEN_REFLECTIONS
uniform float mc_screen_reflections;  // their reach

vec4 mc_screen_traced(Surface s, mc_Lobe lobe) {
    const float STEPS = 32.0, HALVINGS = 5.0;
    vec3 ray = reflect(-s.view, lobe.n);
    vec4 start = view_projection * vec4(s.position, 1.0), way = view_projection * vec4(ray, 0.0);
    // Off the surface by more than its depth is rounded, or changes within a pixel.
    float lift = 0.002 + 0.6 / mc_zoom(mc_picture);
    start += view_projection * vec4(s.geometric_normal * lift * start.w, 0.0);
    // The ray ends at its reach, or where it leaves the screen.
    vec4 room = vec4(start.w - start.xy, start.w + start.xy), closing = vec4(way.xy, -way.xy) - way.w;
    vec4 exits = room / max(closing, 1e-6);
    float end = min(min(min(exits.x, exits.y), min(exits.z, exits.w)), mc_screen_reflections);
    float before = 0.0, after = 0.0;
    bool is_behind = false;
    for (float n = mc_has_picture ? 0.5 + mc_noise(4.0) : 1e3; n < STEPS + 1.0 && !is_behind; n++) {
        before = after;
        after = end * min(n * n / (STEPS * STEPS), 1.0);
        vec4 clip = start + way * after;
        // A ray that passes far behind a thing goes on.
        float gap = clip.w - mc_depth_at(mc_uv_of(clip));
        is_behind = gap > 0.0 && gap < 2.0 * (after - before) + 0.02 * clip.w;
    }
    for (float n = is_behind ? 0.0 : HALVINGS; n < HALVINGS; n++) {
        float middle = 0.5 * (before + after);
        vec4 clip = start + way * middle;
        if (clip.w > mc_depth_at(mc_uv_of(clip))) after = middle;
        else before = middle;
    }
    vec4 hit = start + way * after;
    vec2 uv = mc_uv_of(hit), inside = smoothstep(0.0, 0.08, min(uv, 1.0 - uv));
    float trust = inside.x * inside.y * mc_sharp_share(lobe)
        * (1.0 - smoothstep(0.7, 1.0, after / mc_screen_reflections))
        * (1.0 - smoothstep(0.02, 0.06, abs(hit.w - mc_depth_at(uv)) / hit.w))
        // One that comes back towards the eye meets backs, which the picture does not show.
        * (1.0 - smoothstep(0.3, 0.7, dot(ray, s.view)));
    float level = mc_level_for(mc_picture, 2.0 * after * lobe.roughness * lobe.roughness, hit.w);
    return is_behind ? vec4(textureLod(mc_picture, uv, level).rgb, 1.0) * trust : vec4(0.0);
}
#endif

#ifdef MC_TRANSMISSION
// The way that the view goes on after glass, and where it leaves. Flat glass is taken for a slab,
// which only shifts it. Curved glass is taken for a ball, which is a lens.
vec3 mc_ray_through(Surface s, out vec3 exit) {
    vec3 inside = refract(-s.view, s.normal, 1.0 / s.ior);
    float cosine = -dot(inside, s.normal);
    float curvature = length(fwidth(s.geometric_normal)) / (length(fwidth(s.position)) + 1e-20);
    float ball = smoothstep(0.1, 0.5, curvature * s.thickness);
    exit = s.position + inside * s.thickness * mix(1.0 / max(cosine, 0.1), cosine, ball);
    vec3 back = normalize(mix(s.normal, -s.normal - 2.0 * cosine * inside, ball));
    return normalize(refract(inside, back, s.ior) + 1e-3 * inside);
}

// What the picture has along that ray. It is not premultiplied.
vec4 mc_refracted(Surface s, vec3 exit, vec3 ray) {
    vec4 here = view_projection * vec4(s.position, 1.0), leaving = view_projection * vec4(exit, 1.0);
    float far = clamp(mc_depth_at(mc_uv_of(leaving)) - leaving.w, 0.0, here.w);
    vec2 uv = mc_uv_of(leaving + view_projection * vec4(ray * far, 0.0));
    vec2 outside = smoothstep(0.2, 0.6, max(-uv, uv - 1.0));
    // What stands in front of the glass cannot be seen in it.
    if (mc_depth_at(uv) < here.w - s.thickness) uv = mc_uv_of(here);
    far += s.thickness;
    float width = far * s.roughness * s.roughness * min(2.0 * (s.ior - 1.0), 1.0);
    float level = mc_level_for(mc_picture, width, here.w + far);
    // Four taps hide the mipmap's squares.
    vec2 texel = 0.6 * (exp2(level) - 1.0) / vec2(textureSize(mc_picture, 0));
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 4; tap++)
        sum += textureLod(mc_picture, uv + texel * mc_spiral(0.0, float(tap) / 4.0 + mc_noise(6.0)), level).rgb;
    return vec4(sum / 4.0, mc_has_picture ? 1.0 - max(outside.x, outside.y) : 0.0);
}
#endif
