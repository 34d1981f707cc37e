// Single scattering in a flat layer of air, which has a closed form.

uniform vec3 sun;
uniform float haze;

in vec2 uv;
out vec4 color;

void main() {
    const vec3 RAYLEIGH = vec3(0.03, 0.085, 0.23);  // the air's optical depth, straight up
    float height = uv.y * uv.y, bearing = uv.x * 6.2832;
    vec3 ray = vec3(vec2(cos(bearing), sin(bearing)) * sqrt(1.0 - height * height), height).xzy;
    vec3 to_sun = normalize(sun), depth = RAYLEIGH + 0.1 * haze;
    float cosine = dot(ray, to_sun);
    // Rayleigh's phase function, and Henyey and Greenstein's for the haze.
    vec3 turned = RAYLEIGH * (0.8 + 0.3 * cosine * cosine)
        + 0.04 * haze / pow(1.6 - 1.55 * cosine, 1.5);
    vec3 arriving = exp(-depth * (0.12 + 0.2 * exp(-5.0 * height)) / max(to_sun.y, 0.02));
    color = vec4(arriving * turned / depth * (1.0 - exp(-depth / (height + 0.04))), 1.0);
}
