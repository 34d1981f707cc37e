// Draws one of a material's maps. It goes after the file that defines `surface`.

uniform int mc_map;  // 0 is the colour, 1 the normal and 2 the roughness
uniform float mc_texel;

out vec4 mc_baked;

// A white, rough square that faces +Z, as the file's function leaves it.
Surface mc_surface_at(vec2 offset) {
    vec3 p = vec3((gl_FragCoord.xy + offset) * mc_texel, 0.0), n = vec3(0.0, 0.0, 1.0), none = vec3(0.0);
    Surface s = Surface(p, n, n, n, p, p.xy, 0, 0.0, 1.0, vec3(1.0), none, none, none, 1.0, 1.0, 0.0,
        1.5, 0.0, 0.05, 0.0, 0.0, 0.0, 0.0, 2.0);
    surface(s);
    return s;
}

void main() {
    // Four samples to a texel smooth the colour's edges, and give the bump's slope.
    vec4 paint = vec4(0.0);
    vec2 slope = vec2(0.0);
    float mean_roughness = 0.0;
    for (float n = 0.0; n < 4.0; n++) {
        vec2 corner = vec2(mod(n, 2.0), floor(n / 2.0)) - 0.5;
        Surface s = mc_surface_at(corner * 0.5);
        paint += vec4(s.color, s.alpha) / 4.0;
        mean_roughness += s.roughness / 4.0;
        slope += corner * s.bump * 2.0 / mc_texel;
    }
    vec4 tilt = vec4(normalize(vec3(-slope, 1.0)) * 0.5 + 0.5, 1.0);
    mc_baked = mc_map == 0 ? paint : mc_map == 1 ? tilt : vec4(mean_roughness);
}
