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
from microcosm64.mesh.vertex_kernels import terrain_height

__all__ = [
    "box",
    "cone",
    "cylinder",
    "extrude",
    "icosphere",
    "plane",
    "rounded_box",
    "terrain",
    "terrain_height",
    "torus",
    "torus_knot",
    "uv_sphere",
]
