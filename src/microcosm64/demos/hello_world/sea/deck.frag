// The cloud deck: we fall between heaps of cumulus, which hide the change from globe to sea.

#include "../common/stuff.glsl"

const vec3 LIGHT = vec3(0.7, 0.35, -0.62);

in vec2 uv;
out vec4 color;

// Folded noise has creases where plain noise has valleys, and so makes heaps and not smoke.
float heaps(vec3 p) {
    float sum = 0.75 * grain(p * 0.6) - abs(p.y) * 0.42;
    for (float size = 0.26; size > 0.03; size *= 0.48) {
        p = p.yzx * 2.2;
        sum += size * abs(grain(p) * 2.0 - 1.0);
    }
    return sum - 0.27;
}

void main() {
    float since = time - T_CLOUDS, far = 0.1 + 0.02 * grain(gl_FragCoord.xyx * 9.7 + time * 99.0);
    vec3 ray = normalize(vec3((uv - 0.5) * vec2(1.8, 1.0), -0.9));
    ray.yz *= turn(0.5 - 0.45 * ramp(-0.3, 0.3, since));
    color = vec4(0.0);
    for (int n = 0; n < 60 && color.a < 0.99; n++) {
        vec3 p = vec3(7.4, -since * 3.4, 3.0 - since * 2.5) + ray * far;
        float density = heaps(p), stride = max(-density * 0.9, 0.015 + 0.012 * far);
        if (density > 0.0) {
            float sun = ramp(-0.03, 0.16, density - heaps(p + LIGHT * 0.16)) * ramp(-1.8, 0.6, p.y);
            vec3 light = vec3(0.13, 0.19, 0.38) * (0.8 + 0.3 * p.y) + vec3(1.1, 0.8, 0.5) * sun;
            color += vec4(mix(light, vec3(0.4, 0.55, 0.9), ramp(0.0, 12.0, far)), 1.0)
                * min(density * stride * 260.0, 1.0) * (1.0 - color.a) * ramp(11.0, 6.0, far);
        }
        far += stride;
    }
    color = mix(color, vec4(0.5, 0.56, 0.72, 1.0), ramp(0.14, 0.02, abs(since)))
        * ramp(1.0, 0.7, abs(since));
}
