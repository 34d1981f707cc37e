// What a Material's fragment shader needs. It ends with finish(), given the surface's light.

#include <daylight.glsl>

uniform vec3 base_color, emission;
uniform float roughness, metallic;

in vec3 position, position_before, normal;
in vec4 tint;

layout(location = 0) out vec4 color;
layout(location = 1) out vec4 motion;

vec3 facing_normal() {
    return normalize(normal + 1e-20) * (gl_FrontFacing ? 1.0 : -1.0);
}

// A plain material's light, for a surface of that albedo.
vec4 lit(vec3 albedo) {
    vec4 light = daylit(position, facing_normal(), albedo, roughness, metallic);
    return light + vec4(emission + albedo * tint.a, 0.0);
}

void finish(vec4 light) {
    color = fogged(light, position);
    motion = motion_of(position, position_before);
}
