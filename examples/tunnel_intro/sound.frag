// Three minutes of trance in A minor, at 125 BPM. Each voice is a function of its note's age.

const float STEP_S = 0.12;  // a sixteenth

// One operator that bends its own phase: `bright` takes it from a sine towards a saw.
vec2 tone(float semitones, float age, float bright) {
    vec2 phase = 345.58 * exp2(semitones / 12.0) * age * vec2(1.002, 0.998);
    return sin(phase + bright * sin(phase + bright * sin(phase)));
}

vec2 mainSound(int number, float time) {
    vec2 sum = vec2(0.0);
    float bar = time / (16.0 * STEP_S), beat_age = mod(time, 4.0 * STEP_S);
    float drums = step(4.0, mod(bar, 16.0));  // they rest for four bars in every sixteen
    // Each turn of the loop is an echo, three steps later and on the other side.
    for (float echo = 0.0; echo < 4.0; echo++) {
        float steps = time / STEP_S - 3.0 * echo, age = fract(steps) * STEP_S;
        // Am, F, C and G, as hexadecimal digits. Only the first has the minor third.
        int chord = int(steps) / 32 % 4, root = 0xA38C >> 4 * chord & 15;
        int degree = (chord < 1 ? 0x7FC37C70 : 0x7EC47C70) >> int(steps) * 3 % 8 * 4 & 15;
        float bright = exp(-age * 14.0) * (0.9 - 0.6 * cos(bar * 0.39));
        vec2 note = tone(float(root + degree + 24), age, bright);
        if (echo < 1.0) note += 1.4 * drums * tone(float(root), age, 1.0 - age * 5.0).x;
        float envelope = sin(sqrt(fract(steps)) * 3.14) * exp2(-echo) * step(0.0, steps);
        sum += note * envelope * (1.0 + vec2(0.7, -0.7) * cos(echo * 3.14) * sign(echo));
    }
    float kick = sin(310.0 * beat_age + 40.0 * (1.0 - exp(-beat_age * 30.0)))
        * exp(-beat_age * 13.0);
    float hat = (fract(sin(beat_age * 9e3) * 4e4) - 0.5)
        * exp(-mod(time + 2.0 * STEP_S, 4.0 * STEP_S) * 40.0);
    // The kick ducks the rest, and the whole fades out over its last ten seconds.
    sum *= 0.16 * (1.0 - 0.7 * drums * exp(-beat_age * 9.0));
    return (sum + drums * (0.5 * kick + 0.3 * hat)) * min(18.0 - time * 0.1, 1.0);
}
