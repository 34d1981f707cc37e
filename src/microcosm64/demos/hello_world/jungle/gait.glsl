// The tyrannosaurus walks down -x. A foot lands at each whole number of steps.

const vec3 REX_START = vec3(10.6, -0.45, -53.0);

uniform float steps;
