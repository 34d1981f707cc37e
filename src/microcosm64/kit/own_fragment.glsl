// Goes after a material's own fragment shader, and gives its `lit` and `finish` the world's light.

#ifdef MC_HAS_MATERIAL
#include "material_surface.glsl"
#endif
