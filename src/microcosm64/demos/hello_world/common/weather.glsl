// The show's planet. It is small, so that one flight takes in both its curve and its clouds. The
// story lands on its top.

#include "common.glsl"
#include <planet.glsl>

const vec3 LOW_SUN = vec3(-0.2, 0.1, -0.975);
const float SUN_LIGHT = 1.6, PLANET_KM = 500.0;

void set_planet() {
    planet_km = PLANET_KM;
    air_km = 4.0;
    cloud_base_km = 0.6;
    cloud_top_km = 4.6;
}

// Fronts that swirl, and a valley of clear air down which the camera flies towards the sun.
float cloud_cover(vec3 p) {
    float fronts = billows(p * 0.007 + 0.5 * sin(p.zxy * 0.025), 6);
    fronts = mix(fronts, 0.02, 0.7 * ramp(70.0, 20.0, length(p.xz)));
    return min(fronts, 0.5) * 2.6 - 0.1
        - 1.1 * exp(-abs(p.x - 0.206 * p.z) * 0.6) * ramp(45.0, 15.0, length(p.xz));
}

float cloud_density(vec3 p, float cover, float blur) {
    float height = length(p) - PLANET_KM;
    // Far from where we land, single clouds give way to the fronts.
    float density = 0.3 * (billows(p * 0.33, 2) / (1.0 + dot(p.xz, p.xz) * 1e-4) + cover
        - max(0.7 * (height - 1.3), 3.0 * (1.2 - height)));
    // Only near a cloud's surface is its detail worth working out.
    return density + (abs(density) < 0.25 ? 0.12 * billows(p * 1.5, 2)
        + (blur < 0.1 ? 0.05 * billows(p * 6.0, 3) : 0.0) : 0.0);
}
