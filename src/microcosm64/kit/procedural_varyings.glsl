// The user's numbers, on their way from the vertex stage to `surface`. Part of <procedural.glsl>.

#ifdef MC_VERTEX_STAGE
out vec4 vertex_data;
flat out vec4 copy_data;
#else
in vec4 vertex_data;
flat in vec4 copy_data;
#endif
