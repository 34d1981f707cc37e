// Goes after a mainSound shader. Each texel of a target 512 wide is one stereo frame.

uniform int mc_first;

void main() {
    int mc_sample_number = mc_first + int(gl_FragCoord[0]) + 512 * int(gl_FragCoord[1]);
    vec2 mc_sound = mainSound(MC_SAMPLE_NUMBER float(mc_sample_number) / iSampleRate);
    mc_output = vec4(mix(clamp(mc_sound, -1.0, 1.0), vec2(0.0), isnan(mc_sound)), 0.0, 0.0);
}
