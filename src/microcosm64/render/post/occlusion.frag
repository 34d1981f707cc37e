// Ground-truth ambient occlusion (Jimenez et al., 2016) in red, and contact shadows in green.

#include "common.glsl"

uniform float radius;  // 0 for no occlusion
uniform vec3 sun_view;  // zero for no contact shadows

const float HALF_PI = 1.5707963;

// Always from a texel's very centre. Between two, whole rows would flip, and stripe a floor.
vec3 position_at(vec2 texel) {
    texel = (clamp(floor(texel), vec2(0.0), scene_size - 1.0) + 0.5) * (1.0 / scene_size);
    return vec3((texel * 2.0 - 1.0) * lens_tangent, -1.0) * depth_at(texel);
}

// From whichever neighbour is on the same surface. Derivatives would straddle every silhouette.
vec3 slope(vec3 p, vec2 texel, vec2 step) {
    vec3 ahead = position_at(texel + step) - p, behind = p - position_at(texel - step);
    bool is_ahead = abs(ahead.z) < abs(behind.z) ? ahead != vec3(0.0) : behind == vec3(0.0);
    return is_ahead ? ahead : behind;
}

float open_sky(vec3 p, vec3 n, vec2 texel) {
    vec3 v = normalize(-p);
    float reach_px = min(radius / (-p.z * 2.0 * lens_tangent.y), 0.15) * scene_size.y;
    float turn = pixel_noise(0.0) * HALF_PI, shift = pixel_noise(7.0), seen = 0.0, whole = 0.0;
    vec2 heading = vec2(cos(turn), sin(turn));
    for (int slice = 0; slice < 2; slice++) {
        vec3 across = normalize(vec3(heading, 0.0) - v * dot(heading, v.xy));
        // The sine and the cosine of the normal's lean in the slice, times the slice's weight.
        vec2 n_in_slice = vec2(dot(n, across), max(dot(n, v), 1e-4));
        for (float side = -1.0; side < 2.0; side += 2.0) {
            float flat_horizon = -side * normalize(n_in_slice).x, horizon = flat_horizon;
            for (int tap = 0; tap < 4; tap++) {
                float share = (float(tap) + shift) * 0.25;
                float away_px = 2.0 + share * share * reach_px;
                vec3 to = position_at(texel + side * heading * away_px) - p;
                float range = length(to) + 1e-6;
                vec2 cosines = vec2(dot(to, n), dot(to, v)) / range;
                // Only what stands clear of the surface counts: a texel's centre is not quite on
                // the slice, which would give a flat floor a horizon.
                float counts = min(2.0 - 2.0 / radius * range, 12.5 * cosines.x - 0.25);
                counts = smoothstep(0.0, 1.0, counts);
                horizon = max(horizon, mix(flat_horizon, cosines.y, counts));
            }
            // The cosine-weighted arc from v out to the horizon.
            horizon = clamp(horizon, -1.0, 1.0);
            float sine = sqrt(1.0 - horizon * horizon);
            seen += dot(n_in_slice, vec2(side * (acos(horizon) - sine * horizon), sine * sine));
        }
        whole += 2.0 * (n_in_slice.y + n_in_slice.x * atan(n_in_slice.x / n_in_slice.y));
        heading = vec2(-heading.y, heading.x);
    }
    return clamp(seen / whole, 0.0, 1.0);
}

float sunlit(vec3 p, vec3 n) {
    // Far out, one step of the depth buffer is deeper than the window for a hit.
    float trust = 1.0 - smoothstep(1000.0, 2000.0, -p.z / near), shift = pixel_noise(3.0);
    bool is_hit = false;
    for (int tap = 0; tap < 8; tap++) {
        vec3 q = p + sun_view * (-p.z * 0.005 * (float(tap) + shift));
        vec2 place = q.xy / (-q.z * lens_tangent) * 0.5 + 0.5;
        vec3 front = position_at(place * scene_size);
        // The window is narrow, since a ray that passes behind a whole trunk is not in its shadow.
        float behind = (front.z - q.z) / -p.z;
        bool stands_clear = dot(front - p, n) > 0.001 * -p.z;
        bool is_seen = all(lessThan(abs(place - 0.5), vec2(0.5)));
        is_hit = is_hit || behind > 0.001 && behind < 0.012 && stands_clear && is_seen;
    }
    return 1.0 - trust * float(is_hit);
}

void main() {
    vec2 texel = floor(gl_FragCoord.xy) * 2.0 + 0.5;
    vec3 p = position_at(texel);
    color = vec4(1.0);
    if (-p.z > 0.999 * far) return;
    // A picture one pixel wide has no slopes, and then the trace of p faces it to the eye.
    vec3 n = normalize(cross(slope(p, texel, vec2(1, 0)), slope(p, texel, vec2(0, 1))) - p * 1e-12);
    if (radius > 0.0) color.r = open_sky(p, n, texel);
    bool has_sun = sun_view != vec3(0.0) && fetch(pixel_map, texel).a < 0.98;
    if (has_sun) color.g = sunlit(p, n);
}
