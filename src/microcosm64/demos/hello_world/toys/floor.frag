// Laid over the reflections, which show through it most at a glancing angle.

#include "world.glsl"

in vec2 uv;
out vec4 color;

void main() {
    vec3 ray = view_ray(uv);
    float far = eye_position.y / max(-ray.y, 1e-4);
    position = eye_position + ray * far;
    normal = vec3(0.0, 1.0, 0.0);
    vec2 cell = position.xz * 0.5, width = fwidth(cell), away = abs(fract(cell) - 0.5);
    if (ray.y > 0.0) discard;
    vec2 lines = clamp((0.014 - away) / width + 0.5, 0.0, 1.0) * min(0.028 / width, 1.0)
        + 0.06 * exp(-away * 14.0);
    // The shock ring lights the grid as it passes, and each kick sends a smaller one after it.
    float radius = length(position.xz), behind = (time - T_BANG) * 17.0 - radius;
    float ring = exp(-abs(behind) * 1.5) * step(T_BANG, time);
    float ripple = exp(-abs(radius + log(pulse + 1e-9) * 9.0) * 0.5) * sqrt(pulse);
    vec3 neon = mood(mix(vec3(1.0, 0.06, 0.55), vec3(0.1, 0.35, 1.0), ramp(4.0, 26.0, radius)));
    albedo = vec3(0.022, 0.008, 0.04) * (0.15 + exp(-radius * radius * 0.004));
    roughness = 1.0;
    glow = neon * (lines.x + lines.y) * (0.45 + 5.0 * ripple) * ramp(0.0, 4.0, behind)
        + albedo * 0.4;
    float mirror = 0.16 + 0.7 * power(1.0 + ray.y, 7.0), clear = exp(-far * 0.008);
    vec3 light = lit().rgb + vec3(0.3, 0.6, 1.0) * ring * (1.5 + 20.0 * (lines.x + lines.y));
    color = vec4(light, (1.0 - mirror) * awake()) * clear;
    gl_FragDepth = depth_of(position);
}
