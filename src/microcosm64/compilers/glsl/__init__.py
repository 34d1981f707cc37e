"""The GLSL minifier: preprocess, parse, prune, rename and write."""
