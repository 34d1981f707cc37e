// A 4k intro: the bundled tunnel, with the tune in sound.frag.

#include "../../src/microcosm64/demos/shaders/tunnel.frag"
