// Goes after a mainImage shader. It has no swizzles, since short shaders #define x, r and rgb.

void main() {
    vec4 mc_color = vec4(0.0, 0.0, 0.0, 1.0);
    mainImage(mc_color, vec2(mc_frag_coord));
#ifdef MC_ALPHA
    mc_output = vec4(vec3(mc_color), clamp(mc_color[3], 0.0, 1.0));
#else
    mc_output = vec4(vec3(mc_color), 1.0);
#endif
}
