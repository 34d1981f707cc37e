// A picture times a weight, texel for texel. The two powers take it to linear light, and back.

uniform sampler2D picture;
uniform float weight, most, power_before, power_after;
uniform float least_alpha;

out vec4 color;

// `pow` is not exact, even for a power of 1.
vec4 raised(vec4 value, float power) {
    return power == 1.0 ? value : vec4(pow(value.rgb, vec3(power)), value.a);
}

void main() {
    color = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    color = clamp(mix(color, vec4(0.0), isnan(color)), 0.0, most);
    color = raised(raised(color, power_before) * weight, power_after);
    color.a = max(color.a, least_alpha);
}
