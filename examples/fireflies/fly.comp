// Each firefly's place and light. They come from the time alone, so any frame can be drawn first.

layout(local_size_x = 32) in;

uniform float time;

void main() {
    uint fly = gl_GlobalInvocationID.x;
    vec3 own = fract(float(fly) * vec3(0.819173, 0.671044, 0.549700));  // evenly scattered
    vec3 p = (own - 0.5) * vec3(5.0, 1.7, 3.6)
        + 0.3 * sin(time * (0.3 + 0.4 * own.yzx) + 40.0 * own);
    float depth = 2.6 + p.z;
    place[fly] = p.xy / depth;
    size[fly] = 0.004 + 0.05 * abs(1.0 / depth - 0.36);  // out of focus, a point is a disc
    float blink = 0.5 + 0.5 * sin(time * 1.6 + p.x + 30.0 * own.y);
    vec3 hue = mix(vec3(1.0, 0.5, 0.06), vec3(0.5, 1.0, 0.12), own.x);
    light[fly] = hue * (0.05 + blink * blink) * 0.02 / size[fly];
}
