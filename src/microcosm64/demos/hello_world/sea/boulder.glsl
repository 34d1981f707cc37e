// Rocks, and on the reef, brain coral.

#include "world.glsl"

vec4 home() {
    return prop(1);
}

vec3 shape(vec2 uv, float t) {
    vec3 p = ball(uv);
    return site.xyz + p * site.w * (0.98 + 0.3 * fbm(p * 1.3 + site.xzy, 3, 0));
}

void paint() {
    prop(1);
    vec3 p = position * 0.07, share = normal * normal;
    vec4 rock = mat3x4(texture(tile, p.yz), texture(tile, p.xz), texture(tile, p.xy)) * share;
    float rough = rock.r, moss = ramp(0.6, 1.1, normal.y * 0.6 + rock.g);
    albedo = mix(vec3(0.17, 0.15, 0.16), vec3(0.16, 0.24, 0.05), moss) * (0.3 + 1.4 * rough);
    relief = 0.22 * rough;
    if (site.z < REEF) {
        albedo = mix(albedo, reef_color(luck.y * 0.3) * rough * 0.6,
            ramp(0.4, 0.7, rock.g));
        if (site.w < 0.8) {
            float fold = abs(sin(grain(position * 5.0) * 14.0));
            albedo = reef_color(luck.x) * (0.25 + 0.55 * fold) + 0.05;
            relief = 0.02 * fold;
        }
    }
    roughness = 0.8;
}
