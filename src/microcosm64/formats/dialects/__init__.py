"""Other tools' shaders. Each reader gives the description that a Shadertoy would have."""
