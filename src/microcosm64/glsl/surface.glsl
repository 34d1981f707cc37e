// For the file that an `mc.Material` names as its `surface`. That file defines
// `void surface(inout Surface s)`, which gets the material's own values, with its maps applied, and
// may change any of them. Positions and directions are in world space, and colours are linear RGB.

// One point of a surface. From `color` on, each field is as `mc.Material` describes it.
struct Surface {
    vec3 position;
    vec3 normal;  // of unit length, on the side that is seen
    vec3 geometric_normal;  // the same before any map or bump: the coat's and the shadows'
    vec3 view;  // the unit vector towards the eye, or towards the light in a shadow map
    vec3 local_position;  // in the mesh's own space
    vec2 uv;
    int copy;  // which instance of the mesh this is
    float bump;  // a height above the surface, whose slope tilts the normal
    float ambient_occlusion;  // the share of the ambient light that arrives
    vec3 color, emission, absorption, subsurface;
    float alpha, roughness, metallic, ior, clearcoat, clearcoat_roughness;
    float transmission, thickness, translucency, thin_film, thin_film_ior;
};
