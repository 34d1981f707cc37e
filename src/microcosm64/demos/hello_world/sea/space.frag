// The planet, whose radius is 100, and its moon.

#include "../common/stuff.glsl"
#include "../common/stars.glsl"

// The sun is straight down -z. Its light is cheated round, or we would see only a crescent.
const vec3 LIGHT = vec3(-0.5, 0.8, -0.33);

in vec2 uv;
out vec4 color;

vec3 ray;

// Moves `position` and `normal` to a ball, and gives how far outside it the ray passes.
float meet(vec3 centre, float radius) {
    vec3 away = centre - eye_position;
    float along = max(dot(away, ray), 0.0), miss = length(away - ray * along);
    position = eye_position + ray * (along - sqrt(max(radius * radius - miss * miss, 0.0)));
    normal = normalize(position - centre);
    return miss - radius;
}

float overcast(vec3 p) {
    p.xz *= turn(time * 0.004 + 0.5 * sin(p.y * 5.0));
    p = p * vec3(4.0, 7.0, 4.0) + 1.6 * clouds(p * 3.0 + 9.0);
    return ramp(0.58, 0.8, clouds(p) + 0.2 * clouds(p * 11.0));
}

vec3 planet() {
    vec3 p = normal;
    float land = clouds(p * 2.6 + 14.0) + 0.07 * clouds(p * 40.0) - 0.56
        - 0.2 * ramp(0.3, 0.1, distance(p, vec3(-0.36, 0.93, 0.05)));
    float ashore = ramp(0.0, 0.004, land), day = dot(p, LIGHT), cloud = overcast(p);
    vec3 ground = mix(mix(vec3(0.002, 0.025, 0.11), vec3(0.01, 0.2, 0.25), exp(land * 60.0)),
        mix(vec3(0.025, 0.11, 0.015), vec3(0.36, 0.22, 0.08),
            ramp(0.4, 0.65, clouds(p * 9.0) + land - 0.05)), ashore);
    ground += (1.0 - ashore) * vec3(0.8, 0.6, 0.35) * pow(max(dot(reflect(ray, p), LIGHT), 0.0),
        60.0);
    ground *= 1.0 - 0.7 * overcast(p + LIGHT * 0.012);
    vec3 sun = 2.0 * max(day + 0.05, 0.0) * mix(vec3(1.6, 0.5, 0.2), vec3(1.0),
        ramp(-0.05, 0.35, day));
    // On the night side, volcanoes glow.
    return mix(ground, vec3(0.85), cloud) * (sun + vec3(0.008, 0.016, 0.04))
        + vec3(1.5, 0.4, 0.05) * exp(-abs(land - 0.02) * 90.0) * ramp(0.0, -0.25, day)
        * (1.0 - cloud) * pow(grain(p * 90.0), 6.0);
}

void main() {
    ray = view_ray(uv);
    vec3 sun = star(ray.xy / max(-ray.z, 0.01) / (1.0 + 1.5 * ramp(T_SPACE, T_SPACE + 4.0, time)));
    vec3 behind = stars(ray), light = behind;
    if (meet(vec3(165.0, 40.0, -130.0), 19.0) < 0.0) {
        float seas = clouds(normal * 2.5),
            pits = clouds(normal * 12.0) - clouds(normal * 12.0 + LIGHT * 0.3);
        light = vec3(1.0, 0.93, 0.85) * (0.2 + 0.4 * ramp(0.4, 0.6, seas))
            * (0.02 + max(dot(normal, LIGHT) + pits * 0.6 + 0.15, 0.0));
    }
    float height = meet(vec3(0.0), 100.0), day = dot(normal, LIGHT);
    if (height < 0.0) light = planet();
    // The air is thickest along the limb, and reddens where the day ends.
    float air = height > 0.0 ? exp(-height * 0.55)
        : 0.07 + 0.93 * power(1.0 + dot(ray, normal), 3.5);
    light = mix(light, mix(vec3(0.9, 0.25, 0.12), vec3(0.12, 0.45, 1.4), ramp(-0.2, 0.2, day))
        * (0.02 + ramp(-0.4, 0.4, day)), air);
    light += sun * ramp(-1.0, 1.0, height);
    color = vec4(mix(behind + sun, light, ramp(T_SPACE, T_SPACE + 2.5, time)), 1.0);
    gl_FragDepth = height < 0.0 ? depth_of(position) : 1.0;
}
