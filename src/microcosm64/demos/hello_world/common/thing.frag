#include "fragment.glsl"

layout(location = 0) out vec4 color;
layout(location = 1) out vec4 motion;

void main() {
    take_and_paint();
    // Relief tilts the normal, by Mikkelsen's surface gradient.
    vec3 across = cross(dFdy(position), normal), up = cross(normal, dFdx(position));
    vec3 slope = (dFdx(relief) * across + dFdy(relief) * up)
        / (dot(dFdx(position), across) + 1e-20);
    normal = normalize(normal - slope / (1.0 + length(slope)));
    if (cover < 0.4) discard;
    color = lit();
    motion = motion_of(position, its_position_before);
    motion.a = dimmable_share;
}
