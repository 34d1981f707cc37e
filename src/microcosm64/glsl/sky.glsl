// Reading a sky_table().

uniform sampler2D sky_table;

// Below the horizon it is the horizon's.
vec3 sky_radiance(vec3 ray) {
    return textureLod(sky_table,
        vec2(atan(ray.z, ray.x + 1e-9) / 6.2832, sqrt(clamp(ray.y, 3e-4, 0.96))), 0.0).rgb;
}
