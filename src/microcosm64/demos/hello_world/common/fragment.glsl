// What a thing's fragment shader is handed.

in vec3 its_position, its_position_before, its_normal;
in vec2 its_spot;
in vec4 its_detail;
flat in vec4 its_site;
flat in int its_id;

void take_and_paint() {
    id = its_id;
    site = its_site;
    spot = its_spot;
    detail = its_detail;
    position = its_position;
    normal = normalize(its_normal);
    // A sheet has two sides. The triangle says which one this is, as a smooth normal cannot.
    vec3 flat_normal = cross(dFdx(position), dFdy(position));
    normal *= sign(dot(flat_normal, normal) * dot(flat_normal, eye_position - position) + 1e-30);
    paint();
}
