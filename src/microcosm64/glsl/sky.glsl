// Reads the clear sky that `mc.sky_table` makes.

// The table, in linear RGB, by azimuth and height. Set it to what `mc.sky_table` gives.
uniform sampler2D sky_table;

// The sky's light in linear RGB, from the unit direction `ray` in world space. Below the horizon it
// gives the horizon's.
vec3 sky_radiance(vec3 ray) {
    return textureLod(sky_table,
        vec2(atan(ray.z, ray.x + 1e-9) / 6.2832, sqrt(clamp(ray.y, 3e-4, 0.96))), 0.0).rgb;
}
