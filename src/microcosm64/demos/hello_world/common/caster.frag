// What is half covered fills every second texel, which the shadow's filter makes a lighter shadow.

#include "fragment.glsl"

void main() {
    take_and_paint();
    if (cover < 0.4 + 0.3 * mod(gl_FragCoord.x + gl_FragCoord.y, 2.0)) discard;
}
