"""The 2D layer, and the type and vector art that it draws."""
