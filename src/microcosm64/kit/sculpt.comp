// Gibson's surface nets. Each invocation takes a row along x, in four steps: it samples the
// distance, counts its vertices and quads, writes the vertices, and joins them.

#include <distance.glsl>

layout(local_size_x = 8) in;

uniform int step;
uniform ivec3 size;
uniform vec3 corner;
uniform float cell;
uniform bool mirrored;

// The nearest part, and the nearest of another bone: distance, bone and blend.
vec3 nearest, second;

float field(vec3 p) {
    float whole = 1e9;
    nearest = second = vec3(1e9, 0.0, 0.0);
    if (mirrored) p.x = abs(p.x);
    for (int at = 0; at < parts.length(); at += 4) {
        vec4 start = parts[at], way = parts[at + 1] - start, form = parts[at + 2];
        vec3 q = (p - start.xyz) / form.xyz, axis = way.xyz / form.xyz;
        float along = clamp(dot(q, axis) / (dot(axis, axis) + 1e-9), 0.0, 1.0);
        q += 1e-6 - axis * along;
        // Divided by its gradient, to undo the squeezing.
        float d = (length(q) - start.w - way.w * along) * length(q) / length(q / form.xyz);
        whole = form.w < 0.0 ? -smooth_union(-whole, d, -form.w) : smooth_union(whole, d, form.w);
        vec3 own = vec3(d, parts[at + 3].x, form.w);
        if (form.w < 0.0) continue;
        if (own.y != nearest.y && d < second.x) second = d < nearest.x ? nearest : own;
        if (d < nearest.x) nearest = own;
    }
    return whole;
}

void main() {
    int row = int(gl_GlobalInvocationID.x);
    if (row >= size.y * size.z) return;
    ivec3 stride = ivec3(1, size.x, size.x * size.y), here = ivec3(0, row % size.y, row / size.y);
    int vertex = starts[2 * row], quad = starts[2 * row + 1];
    for (int leap = 0; (here.x += leap) < size.x;) {
        // Far from the surface it leaps, by half the distance, since that is only an estimate.
        int point = row * size.x + here.x;
        float far_off = step == 0 ? field(corner + vec3(here) * cell) : points[point].x;
        leap = clamp(int(abs(far_off) * 0.5 / cell) - 1, 1, size.x - here.x);
        for (int n = 0; n < leap && step == 0; n++) points[point + n].x = far_off;
        if (step == 0 || any(equal(here, size - 1))) continue;
        vec4 crossings = vec4(0.0);
        for (int edge = 0; edge < 12 && leap < 2; edge++) {
            int a = edge % 3, b = (a + 1) % 3, c = (a + 2) % 3;
            vec4 place = vec4(0.0, 0.0, 0.0, 1.0);
            place[b] = float(edge / 3 % 2);
            place[c] = float(edge / 6);
            int from = point + edge / 3 % 2 * stride[b] + edge / 6 * stride[c];
            float near = points[from].x, far = points[from + stride[a]].x;
            if (near < 0.0 == far < 0.0) continue;
            place[a] = near / (near - far);
            crossings += place;
            if (edge > 2) continue;
            // The four cells round this edge, in two triangles that face outwards.
            for (int n = 0; n < 6 && step == 3; n++) {
                int round = 0x312210 >> 4 * (near < 0.0 ? n : 5 - n) & 3;
                indices[6 * quad
                    + n] = uint(points[point - round % 2 * stride[b] - round / 2 * stride[c]].y);
            }
            quad++;
        }
        if (crossings.w == 0.0) continue;
        if (step == 2) {
            vec3 p = corner + (vec3(here) + crossings.xyz / crossings.w) * cell, normal = vec3(0.0);
            for (int n = 0; n < 4; n++) {
                vec3 out_of = vec3(n & 1, n >> 1, (n ^ n >> 1) & 1) * 2.0 - 1.0;
                normal += out_of * field(p + out_of * cell * 0.4);
            }
            field(p);
            normal = normalize(normal + 1e-12);
            float share = 0.5 - 0.5 * smoothstep(0.0, max(nearest.z, second.z) + cell,
                second.x - nearest.x);
            for (int n = 0; n < 3; n++) {
                vertices[8 * vertex + n] = p[n];
                vertices[8 * vertex + n + 3] = normal[n];
            }
            vertices[8 * vertex + 6] = nearest.y + 32.0 * second.y;
            vertices[8 * vertex + 7] = share;
            points[point].y = float(vertex);
        }
        vertex++;
    }
    if (step == 1) {
        starts[2 * row] = vertex;
        starts[2 * row + 1] = quad;
    }
}
