// The added light's part of composite.frag.

uniform sampler2D light_map;
uniform float light_amount;

vec3 added_light() {
    return light_amount * finite_or(textureLod(light_map, uv, 0.0).rgb, vec3(0.0));
}
