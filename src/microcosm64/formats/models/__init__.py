"""glTF, OBJ, PLY and STL files. `reader.read_model` is the way in.

The parsers are our own, on NumPy and pydantic. trimesh reads no animations, passes over missing
materials in silence, and cannot read a binary PLY that mixes triangles with quads.
"""

SUFFIXES = ".glb", ".gltf", ".obj", ".ply", ".stl"
