uniform float time;
const float WIDTH_S = 12.0;
const float NOW = 0.3;  // where the present is, across the picture
