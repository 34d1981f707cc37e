// An arch that stands out at sea under the sun, stacks beside it, and boulders in the shallows.

#include "../common/common.glsl"
#include "../common/rock.glsl"

void placement(inout Copy c, float t) {
    const vec3 SITES[] = vec3[](vec3(-22.0, -165.0, 10.0), vec3(-72.0, -185.0, 9.0),
        vec3(-170.0, -280.0, 17.0),
        vec3(14.0, -160.0, 3.0), vec3(72.0, -300.0, 11.0), vec3(98.0, -330.0, 6.0),
            vec3(-8.5, -69.0, 0.6), vec3(4.5, -65.0, 0.3));
    c.position = vec3(SITES[c.index].x, -1.0, SITES[c.index].y);
    c.data.x = c.scale = SITES[c.index].z;
    if (c.scale < 1.0) c.axes = mat3(1.8 * X, 0.8 * Y + 0.5 * X, 1.5 * Z);
}

void shape(inout Vertex v) {
    v.data = rock_point(v.copy, v.uv).wxyz;
    v.position = v.data.yzw;
}

void surface(inout Surface s) {
    paint_rock(s, s.local_position * 0.35, vec3(0.1, 0.13, 0.04));
    s.bump *= 0.3 * copy_data.x;
}
