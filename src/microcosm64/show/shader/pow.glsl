// Goes before a shader that calls it: pow, with a negative x allowed where y is whole.

float mc_pow(float x, float y) {
    float flip = x < 0.0 && fract(y) == 0.0 ? -1.0 : 1.0;
    return pow(flip * x, y) * (mod(y, 2.0) == 1.0 ? flip : 1.0);
}

vec2 mc_pow(vec2 x, vec2 y) { return vec2(mc_pow(x.x, y.x), mc_pow(x.y, y.y)); }
vec3 mc_pow(vec3 x, vec3 y) { return vec3(mc_pow(x.xy, y.xy), mc_pow(x.z, y.z)); }
vec4 mc_pow(vec4 x, vec4 y) { return vec4(mc_pow(x.xyz, y.xyz), mc_pow(x.w, y.w)); }
