"""The passes after the scene: one module to an effect, with its GLSL beside it."""
