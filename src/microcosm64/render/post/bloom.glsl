// Bloom's part of composite.frag, and what its own passes share.

// The bloom adds up six levels, so it is stored this much dimmer, to fit in half floats.
const float BLOOM_HEADROOM = 8.0;

uniform sampler2D bloom_map;
uniform float bloom;

vec3 glow() {
    return bloom * BLOOM_HEADROOM * textureLod(bloom_map, uv, 0.0).rgb;
}
