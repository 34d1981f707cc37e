// Goes before a mainImage shader. Our own names start with mc_, to leave all others free.

#define HW_PERFORMANCE 1

uniform vec3 iResolution;
uniform float iTime;
uniform float iTimeDelta;
uniform float iFrameRate;
uniform int iFrame;
uniform vec4 iMouse;
uniform vec4 iDate;
uniform float iSampleRate;
uniform float iChannelTime[4];
uniform vec3 iChannelResolution[4];
uniform sampler2D iChannel0;
uniform sampler2D iChannel1;
uniform sampler2D iChannel2;
uniform sampler2D iChannel3;
uniform vec2 mc_pointer;  // where the mouse is, with or without its button, for other dialects

out vec4 mc_output;

// Shadertoy's st_assert, which there paints a failing pixel.
void mc_assert(bool holds) {}
void mc_assert(bool holds, int color) {}

// Compiled in only for samples and tiles: the sum costs a light shader a tenth on llvmpipe.
#ifdef MC_JITTER
uniform vec2 mc_jitter_px;
#define mc_frag_coord (gl_FragCoord + vec4(mc_jitter_px, 0.0, 0.0))
#else
#define mc_frag_coord gl_FragCoord
#endif
