// For the file of an `mc.ProceduralMesh`. That file defines any of these four functions, in which
// `t` is the scene's time in seconds:
// `void placement(inout Copy c, float t)` says where a copy stands.
// `void shape(inout Vertex v)` gives its still shape, which is worked out once.
// `void animate(inout Vertex v, Copy c, float t)` moves that shape, in each draw.
// `void surface(inout Surface s)` is as `<surface.glsl>` describes it.

#include <noise.glsl>
#include <surface.glsl>
#include <view.glsl>

#pragma microcosm optional void placement(inout Copy c, float t)
#pragma microcosm optional void shape(inout Vertex v)
#pragma microcosm optional void animate(inout Vertex v, Copy c, float t)
#pragma microcosm optional void surface(inout Surface s)

// One copy of the shape. It starts white, upright and of scale 1, at the prop's origin.
struct Copy {
    int index;
    vec3 position;  // in the prop's space
    mat3 axes;  // they turn it, and may stretch or mirror it too
    float scale;  // at 0 it is not drawn
    float radius;  // round its still shape's centre, before `scale`: `animate` must stay inside
    vec4 color;  // multiplies the material's, and alpha is its glow
    vec4 data;  // numbers of your own, for `animate` and `surface`
};

// One point of the shape, in the copy's own space. A grid starts as a unit square in the XY plane,
// round the origin. The front is the side from which +u points right and +v up.
struct Vertex {
    int copy;  // the copy's index, or in `shape` the variant's
    int bone;  // of a sculpted mesh, for `animate`, which is blended between two bones
    vec2 uv;
    vec3 position;
    vec3 normal;  // as it was before this function: the new one is derived
    vec4 data;  // numbers of your own, for `animate` and `surface`
};

#ifdef MC_PROCEDURAL
#include "../kit/procedural_varyings.glsl"
#else
// For `surface`: the `data` of the vertices round this point, interpolated, and that of the copy.
vec4 vertex_data, copy_data;
#endif

// Four random numbers from 0 up to 1, for a copy's `index`. Each `seed` gives four others.
vec4 random4(int index, int seed) {
    uint first = uint(hash2(index, seed)), second = hash_u32(first);
    return vec4(uvec4(first, first >> 16, second, second >> 16) & 65535u) / 65536.0;
}

// A turn by `angle` radians, anticlockwise as seen from the tip of `axis`, which may be any length
// but zero.
mat3 rotation(vec3 axis, float angle) {
    vec3 a = normalize(axis), s = a * sin(angle);
    float c = cos(angle);
    return outerProduct(a, a) * (1.0 - c) + mat3(c, s.z, -s.y, -s.z, c, s.x, s.y, -s.x, c);
}
