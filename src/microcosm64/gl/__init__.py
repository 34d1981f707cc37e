"""OpenGL through ctypes: the function table, and the objects that a picture is made with.

Everything here needs only OpenGL 3.3 core, except compute programs and storage blocks (4.3).
That is why objects are bound to be edited, rather than edited by name as 4.5 allows.
"""
