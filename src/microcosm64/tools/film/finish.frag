// From premultiplied display colour to what a file holds: straight alpha, or for OpenEXR, whose rule
// it is, premultiplied linear light.

#include <color.glsl>

uniform sampler2D picture;
uniform float levels;  // of the file's alpha

out vec4 color;

vec4 pixel_at(ivec2 offset) {
    ivec2 texel = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(picture, 0) - 1);
    vec4 pixel = texelFetch(picture, texel, 0);
    pixel = max(mix(pixel, vec4(0.0), isnan(pixel)), 0.0);
#ifdef MC_ALPHA
    return vec4(pixel.rgb, min(pixel.a, 1.0));
#else
    return vec4(pixel.rgb, 1.0);
#endif
}

void main() {
    color = pixel_at(ivec2(0));
#ifdef MC_LINEAR
    float alpha = color.a > 0.0 ? color.a : 1.0;
    color.rgb = min(to_linear(color.rgb / alpha) * alpha, 65504.0);
#else
    // Straight alpha cannot add light, so a glow gets the least alpha that can show it. That is
    // rounded first, so that the colour makes up for the rounding.
    color.rgb = min(color.rgb, 1.0);
    color.a = round(max(max(color.r, color.g), max(color.b, color.a)) * levels) / levels;
    // A clear pixel takes its neighbours' colour, or a video's coarser chroma would grey the edge.
    vec4 around = vec4(0.0);
    for (int tap = 0; tap < 9; tap++) around += pixel_at(ivec2(tap % 3 - 1, tap / 3 - 1));
    around.a = max(max(around.r, around.g), max(around.b, around.a));
    color.rgb = color.a > 0.0 ? color.rgb / color.a : around.rgb / max(around.a, 1.0 / levels);
#endif
}
