"""GLSL as text: includes, the preprocessor, the parser, WebGL's rules, and the minifier."""
