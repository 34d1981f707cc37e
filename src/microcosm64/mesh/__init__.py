"""Meshes, built from formulas."""

from microcosm64.mesh.loops import terrain_height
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

__all__ = [
    "box",
    "cone",
    "cylinder",
    "icosphere",
    "plane",
    "rounded_box",
    "terrain",
    "terrain_height",
    "torus",
    "torus_knot",
    "uv_sphere",
]
