// Chromatic aberration's part of composite.frag.

uniform float aberration;

// Red and blue are each spread over a band. Shifted whole, they would draw sharp coloured lines.
vec3 with_aberration() {
    vec2 shift = (uv - 0.5) * aberration * 0.004;
    float red = scene_at(uv - shift).r + scene_at(uv - 0.5 * shift).r;
    float blue = scene_at(uv + shift).b + scene_at(uv + 0.5 * shift).b;
    return vec3(0.5 * red, own_light.g, 0.5 * blue);
}
