// It scuttles sideways, stops, and waves its claws.

#include "world.glsl"
#include "../common/anatomy.glsl"

vec4 home() {
    return prop(1);
}

vec3 posed(int bone, vec3 p, float t) {
    t += luck.x * 9.0;
    float along = sin(t * 0.9 + 0.4 * sin(t * 1.8)) * 0.45, stride = along * 18.0 + float(bone) * PI
        + sign(p.x);
    if (bone > 1 && bone < 6) p.xy += vec2(0.055 * cos(stride), 0.05 * max(sin(stride), 0.0))
        * ramp(0.3, 0.9, abs(p.x)) * 2.0;
    if (bone % 16 == 1) p = pitched(p, vec3(0.0, 0.35, 0.2), 0.25 * sin(t * 2.5 + sign(p.x)) - 0.2);
    p.x += along;
    p.xz *= turn(luck.y - 0.9);
    return site.xyz + p * sqrt(site.w) * 0.75;
}

void paint() {
    albedo = mix(vec3(0.95, 0.5, 0.25), vec3(0.9, 0.07, 0.015), ramp(-0.6, 0.2, spot.y))
        * (0.7 + 0.5 * grain(detail.xyz * 25.0));
    albedo = mix(albedo, vec3(0.9, 0.8, 0.6), detail.w);
    roughness = 0.35;
    glow = albedo * 0.15;
    eye(vec3(0.15, 0.76, 0.37), 0.085, vec3(1.0), 0.2);
}
