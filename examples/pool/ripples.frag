// The height of the water, as rings that spread from a few raindrops over a slow swell.

uniform float time;
uniform float aspect;

in vec2 uv;
out vec4 height;

void main() {
    vec2 p = (uv - 0.5) * vec2(aspect, 1.0);
    float sum = 0.0;
    for (float drop = 0.0; drop < 6.0; drop++) {
        float cycle = time / 4.0 + drop / 6.0, age = fract(cycle);
        vec2 centre = vec2(0.7, 0.35) * sin(vec2(7.3, 12.9) * (drop + 6.0 * floor(cycle)));
        float front = distance(p, centre) - 0.6 * age;
        float strength = smoothstep(0.0, 0.15, age) * (1.0 - age) * (1.0 - age);
        sum += 0.6 * strength * sin(front * 75.0) * exp(-front * front * 130.0);
        sum += 1.4 * sin(dot(p, sin(drop * 2.4 + vec2(0.0, 1.57))) * (11.0 + drop * 2.0) + time
            + drop);
    }
    height = vec4(sum * 0.001);
}
