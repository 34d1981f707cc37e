// What a thing's vertex shader hands on.

#include <mesh.glsl>

// Copies are listed from far to near, and drawn from the last, so that less is painted over.
uniform int last;

out vec3 its_position, its_position_before, its_normal;
out vec2 its_spot;
out vec4 its_detail;
flat out vec4 its_site;
flat out int its_id;

// Whether this copy is in view, be that the camera's or the sun's.
bool is_seen() {
    its_id = id = last - gl_InstanceID;
    its_site = site = home();
    gl_Position = vec4(2.0, 0.0, 0.0, 1.0);
    mat4 rows = transpose(view_projection);
    for (int side = 0; side < 4; side++) {
        vec4 plane = rows[3] + rows[side / 2] * float(side % 2 * 2 - 1);
        if (dot(plane, vec4(site.xyz, 1.0)) < -2.0 * site.w * length(plane.xyz)) return false;
    }
    return site.w > 0.0;
}

void hand_on(vec3 here) {
    its_position = here;
    its_spot = spot;
    its_detail = detail;
    gl_Position = view_projection * vec4(here, 1.0);
}
