// The tyrannosaurus walks down -x. A foot lands at each whole number of steps.

const vec3 REX_START = vec3(10.6, -0.48, -53.0);
const float STRIDE = 2.1;

uniform float steps;
