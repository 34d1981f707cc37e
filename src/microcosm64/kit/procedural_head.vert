// Goes before a procedural mesh's file in the vertex stage. That stage never calls `surface`, but
// must compile it, and so needs a stand-in for each word that only a fragment shader knows.

#define MC_VERTEX_STAGE
#define dFdx(x) (x)
#define dFdy(x) (x)
#define fwidth(x) (x)
#define discard
#define gl_FragCoord vec4(0.0)
#define gl_FrontFacing true
