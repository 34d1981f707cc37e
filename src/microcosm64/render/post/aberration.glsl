// Chromatic aberration's part of composite.frag.

uniform float aberration;

// Red and blue are each spread over a band. Shifted whole, they would draw sharp coloured lines.
vec3 with_aberration() {
    vec2 shift = (uv - 0.5) * aberration * 0.004;
    // One tap spans a narrow band, as the default's is.
    float taps = floor(sqrt(0.5 * length(shift * scene_size))) + 1.0, tap = 0.5;
    vec2 sum = vec2(0.0);
    do {
        vec2 offset = shift * (0.25 + tap / taps);
        sum += vec2(scene_at(uv - offset).r, scene_at(uv + offset).b) / taps;
    } while (++tap < taps);
    return vec3(sum.x, own_light.g, sum.y);
}
