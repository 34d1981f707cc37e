"""The post stack. Each effect is one module, with its GLSL beside it: `stack.py` lists them."""
