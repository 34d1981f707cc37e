"""Meshes, built from formulas."""

from microcosm64.mesh.extrusion import extrude
from microcosm64.mesh.primitives import (
    box,
    cone,
    cylinder,
    icosphere,
    plane,
    rounded_box,
    terrain,
    torus,
    torus_knot,
    uv_sphere,
)
from microcosm64.mesh.sweeps import lathe, sweep
from microcosm64.mesh.trees import tree
from microcosm64.mesh.vertex_kernels import terrain_height

__all__ = [
    "box",
    "cone",
    "cylinder",
    "extrude",
    "icosphere",
    "lathe",
    "plane",
    "rounded_box",
    "sweep",
    "terrain",
    "terrain_height",
    "torus",
    "torus_knot",
    "tree",
    "uv_sphere",
]
