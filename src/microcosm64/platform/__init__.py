"""Windows: one protocol, with a headless backend and one for X11. The tools add one on glfw."""
