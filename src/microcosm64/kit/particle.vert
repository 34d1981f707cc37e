// Works out one particle from its number and its age, and draws a corner of its sprite or a vertex
// of its mesh. particles.py describes the options.

#include <noise.glsl>
#include <prop.glsl>

const int MC_SPRITES_IN_AN_INSTANCE = 64, MC_LAST_NUMBER = 8388607;
const float MC_TURN = 6.2831853;
// A smaller sprite would fall between pixels. It is drawn at this radius, and fainter to match.
const float MC_LEAST_RADIUS_PX = 1.5;

uniform vec4 mc_births[32];  // see particle_births.py
uniform sampler2D mc_emitter;  // see particle_emitters.py
// The least and the greatest distance to draw, the height in pixels, and the number of particles.
uniform vec4 mc_draw;
// Eight rows of options. Then come the keys of colour, size and alpha, with no gaps between them.
uniform vec4 mc_options[18];
#define mc_volume mc_options[0]  // box, radius
#define mc_cone mc_options[1]  // direction or zero, the spread's cosine
#define mc_ranges mc_options[2]  // of life, of speed
#define mc_forces mc_options[3]  // gravity, drag
#define mc_look mc_options[4]  // size_jitter, streak_s, spin, soft
#define mc_curl mc_options[5].xy  // speed, radians per unit of length
#define mc_step_s mc_options[5].z  // since the last frame
#define mc_counts ivec3(mc_options[6])  // particles to a run, the emitter's triangles, the seed
#define mc_key_counts ivec3(mc_options[7])

// The place in the sprite and the length of its streak, in radii, and whether it is fast.
out vec4 mc_sprite;
out vec2 mc_fade;  // its alpha, and its `soft`

uint mc_state;
vec3 mc_start, mc_velocity;

float mc_random() {
    mc_state = hash_u32(mc_state + 0x9E3779B9u);
    return float(mc_state >> 8) / 16777216.0;
}

// Evenly over the directions within an angle of the unit vector `axis`.
vec3 mc_random_direction(vec3 axis, float least_cosine) {
    float height = mix(1.0, least_cosine, mc_random()), angle = MC_TURN * mc_random();
    vec3 x = normalize(cross(axis, abs(axis.x) < 0.7 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    return axis * height
        + (x * cos(angle) + cross(axis, x) * sin(angle)) * sqrt(max(1.0 - height * height, 0.0));
}

vec4 mc_corner(int triangle, int texel) {
    texel += 6 * triangle;
    return texelFetch(mc_emitter, ivec2(texel & 2047, texel >> 11), 0);
}

// Sets its start and its velocity. A triangle is chosen by its area, with a binary search.
void mc_emit() {
    int low = 0, high = mc_counts.y - 1;
    float area = mc_random() * mc_corner(high, 0).w;
    while (low < high) {
        int middle = (low + high) / 2;
        if (mc_corner(middle, 0).w > area) high = middle;
        else low = middle + 1;
    }
    float across = sqrt(mc_random()), along = mc_random();
    vec3 weights = vec3(1.0 - across, across * along, across - across * along);
    mc_start = mat3(mc_corner(low, 0).xyz, mc_corner(low, 2).xyz, mc_corner(low, 4).xyz) * weights;
    vec3 outward = mat3(mc_corner(low, 1).xyz, mc_corner(low, 3).xyz, mc_corner(low, 5).xyz) * weights;
    for (int axis = 0; axis < 3; axis++) mc_start[axis] += mc_volume[axis] * (2.0 * mc_random() - 1.0);
    float reach = mc_volume.w * pow(mc_random(), 1.0 / 3.0);
    mc_start += reach * mc_random_direction(vec3(0, 1, 0), -1.0);
    float speed = mix(mc_ranges.z, mc_ranges.w, mc_random());
    outward = mc_cone.xyz == vec3(0.0) ? outward + vec3(0.0, 1e-9, 0.0) : mc_cone.xyz;
    mc_velocity = speed * mc_random_direction(normalize(outward), mc_cone.w);
}

// The exact path under gravity and linear drag. With little drag its series is more precise.
vec3 mc_thrown(float age) {
    float slowed = mc_forces.w * age;
    float fall = slowed < 0.1 ? 0.5 - slowed / 6.0 + slowed * slowed / 24.0
        : (slowed - 1.0 + exp(-slowed)) / (slowed * slowed);
    return mc_start + age * (mc_velocity * (1.0 - slowed * fall) + mc_forces.xyz * age * fall);
}

#ifdef MC_CURL
// Two Arnold-Beltrami-Childress flows, at an angle so that the sum never repeats. Each is its own
// curl, so it has no divergence, and particles swirl without bunching.
vec3 mc_eddies(vec3 p) {
    const mat3 TILT = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
    const float FINER = 1.7, TO_UNIT_SPEED = 0.5;
    p *= mc_curl.y;
    vec3 q = TILT * p * FINER + 1.0;
    return TO_UNIT_SPEED * (sin(p.zxy) + cos(p.yzx) + (sin(q.zxy) + cos(q.yzx)) * TILT / FINER);
}
#endif

vec3 mc_path(float age) {
    age = max(age, 0.0);
    vec3 drift = vec3(0.0);
#ifdef MC_CURL
    // The steps stretch with the age, so the path is smooth and costs the same at any age.
    const float STEPS = 6.0;
    for (float n = 0.5; n < STEPS; n++)
        drift += mc_eddies(mc_thrown(age * n / STEPS) + drift) * mc_curl.x * age / STEPS;
#endif
    return mc_thrown(age) + drift;
}

// Between `count` keys, which start at the float `first` and are `stride` floats apart.
float mc_ramp(int first, int stride, int count, float phase) {
    float at = phase * float(count - 1);
    ivec2 keys = first + stride * min(int(at) + ivec2(0, 1), count - 1);
    return mix(mc_options[8 + keys.x / 4][keys.x & 3], mc_options[8 + keys.y / 4][keys.y & 3], fract(at));
}

// The colour and the alpha at that share of the life.
vec4 mc_keyed(float phase, out float size) {
    ivec3 counts = mc_key_counts;
    size = mc_ramp(3 * counts.x, 1, counts.y, phase);
    return vec4(mc_ramp(0, 3, counts.x, phase), mc_ramp(1, 3, counts.x, phase),
        mc_ramp(2, 3, counts.x, phase), mc_ramp(3 * counts.x + counts.y, 1, counts.z, phase));
}

#ifdef MC_SPRITES
// In clip space, how far `p` is from `head` across the picture, at the depth of `head`.
vec2 mc_apart(vec4 p, vec4 head) {
    return p.xy * head.w / max(p.w, 0.5 * abs(head.w) + 1e-9) - head.xy;
}

// Moves the point that `place` was given out to a corner, and gives what is left of its alpha.
float mc_spread_sprite(float radius, vec3 tail, float angle) {
    // The view's axes come from its matrix, so a sprite faces a light or a mirror's eye too.
    mat4 rows = transpose(view_projection);
    vec2 zoom = vec2(length(rows[0].xyz), length(rows[1].xyz));
    vec3 right = rows[0].xyz / zoom.x, up = rows[1].xyz / zoom.y;
    vec3 back = -normalize(rows[3].xyz + 1e-6 * rows[2].xyz);
    vec4 head = gl_Position;
    float pixel = 2.0 * abs(head.w) / (zoom.y * mc_draw.z);
    float drawn = max(radius * length(model[0].xyz), 1e-12), wanted = drawn;
#ifndef MC_CUTOUT
    drawn = max(drawn, MC_LEAST_RADIUS_PX * pixel);
#endif
    vec2 streak = -mc_apart(view_projection * model * vec4(tail, 1.0), head) / zoom / drawn;
    float stretch = mc_look.y > 0.0 ? length(streak) : 0.0;
    vec2 along = stretch > 1e-3 ? streak / stretch : vec2(cos(angle), sin(angle));
    mc_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    vec2 corner = 2.0 * mc_uv - 1.0;
    vec3 x = mat2x3(right, up) * along, y = cross(back, x);
    float moved = length(mc_apart(view_projection_before * vec4(position_before, 1.0), head) / zoom);
    // The TAA follows what moves by little more than its jitter, or by a small part of its size.
    mc_sprite = vec4(corner.x - stretch * (1.0 - mc_uv.x), corner.y, stretch, moved > 0.75 * pixel + 0.1 * drawn);
    vec3 offset = drawn * (x * mc_sprite.x + y * corner.y);
    position += offset;
    position_before += offset;
    normal = back + x * corner.x + y * corner.y;  // it is lit as if it were round
    mc_local_position = vec3(corner, 0.0);
    gl_Position = view_projection * vec4(position, 1.0);
    // The head's light goes by the square of the radius, and the streak's by the radius.
    float kept = wanted / drawn;
    return kept * (kept + stretch) / (1.0 + stretch);
}
#else
vec3 mc_turned(vec3 p, vec3 axis, float angle) {
    return mix(axis * dot(axis, p), p, cos(angle)) + cross(axis, p) * sin(angle);
}
#endif

void main() {
#ifdef MC_SPRITES
    int particle = gl_InstanceID * MC_SPRITES_IN_AN_INSTANCE + (gl_VertexID >> 2);
#else
    int particle = gl_InstanceID;
#endif
    vec4 run = mc_births[min(particle, int(mc_draw.w) - 1) / mc_counts.x];
    int index = particle % mc_counts.x, number = int(run.w) + index & MC_LAST_NUMBER;
    mc_state = uint(hash2(number, mc_counts.z));
    float age = run.x - run.y * float(index), life = mix(mc_ranges.x, mc_ranges.y, mc_random());
    mc_emit();
    float size, spin = mc_look.z * (2.0 * mc_random() - 1.0);
    vec4 keyed = mc_keyed(clamp(age / life, 0.0, 1.0), size);
    size *= 1.0 - mc_look.x * mc_random();
    float angle = MC_TURN * mc_random() * sign(mc_look.z) + spin * age;
    vec3 centre = mc_path(age), before = mc_path(age - mc_step_s);
#ifdef MC_SPRITES
    place(centre, before, vec3(0, 0, 1));
    keyed.a *= mc_spread_sprite(size, mc_look.y > 0.0 ? mc_path(age - mc_look.y) : centre, angle);
#else
    vec3 axis = mc_random_direction(vec3(0, 1, 0), -1.0), vertex = size * vertex_position;
    place(centre + mc_turned(vertex, axis, angle), before + mc_turned(vertex, axis, angle - spin * mc_step_s),
        mc_turned(vertex_normal, axis, angle));
    mc_local_position = vertex_position;
    mc_local_normal = vertex_normal;
    mc_local_scale *= size;
    mc_sprite = vec4(0.0, 0.0, 0.0, distance(centre, before) > 0.1 * size);
#endif
    tint = vec4(keyed.rgb, 0.0);
    mc_fade = vec2(keyed.a, mc_look.w);
    mc_copy = number;
    float away = distance((model * vec4(centre, 1.0)).xyz, eye_position);
    bool is_alive = particle < int(mc_draw.w) && float(index) < run.z && age >= 0.0 && age < life;
    if (!is_alive || away < mc_draw.x || away >= mc_draw.y) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
