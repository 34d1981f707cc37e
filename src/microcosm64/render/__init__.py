"""The camera, and the renderer that turns a scene's linear light into a finished picture."""
