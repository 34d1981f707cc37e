"""Meshes as whole numbers that compress well. `kit/model_parts.py` reads them back.

Vertices go in the order of their first use, and one coordinate at a time. Each number is stored as
its difference from the last, and each byte of those differences has a plane of its own.
"""

import math
from itertools import product
from typing import Any

import numpy as np

from microcosm64.formats.models.description import (
    MAX_VERTICES,
    Floats,
    Ints,
    Primitive,
    require_at_most,
    require_finite,
)
from microcosm64.formats.models.polygons import creased_normals, distinct_rows, unit

_NORMAL_BITS_FEWER, _COLOR_BITS_FEWER = 5, 4
_COARSEST = 2**-3
"""The step of a normal or a colour, however few the bits."""
_SMALLEST = 1e-15
"""A mesh is taken to be at least this long."""
_MOST_STEPS = 2**52
"""Past this a double holds no more detail, and differences could leave an int64."""
_DIRECTIONS = [way for way in product((-1, 0, 1), repeat=3) if any(way)]
"""The vertices that lie furthest in these stand for a mesh when it is framed."""

Grid = tuple[Floats, float]
"""A point of it, and its step."""


def grid_of(primitives: list[Primitive], bits: int) -> Grid:
    """One for a whole mesh, so that no cracks open between its primitives."""
    points = np.vstack([each.used_positions() for each in primitives])
    require_finite(points, "its positions")
    low, high = points.min(0), points.max(0)
    # A power of two, so that round coordinates stay exact.
    step = 2.0 ** (math.ceil(math.log2(max((high - low).max(), _SMALLEST))) - bits)
    return np.rint((low + high) / 2 / step) * step, step


def recentred(grid: Grid, primitive: Primitive) -> Grid:
    origin, step = grid
    points = primitive.used_positions()
    return origin + np.rint(((points.min(0) + points.max(0)) / 2 - origin) / step) * step, step


def quantised(primitive: Primitive, grid: Grid, bits: int) -> tuple[Any, ...]:
    """Its indices' planes, a step and planes for each float of a vertex, and its outer vertices.

    Those floats are a `Mesh`'s eight. If it has vertex colours or a second uv, six more follow: one
    minus each of red, green and blue, then alpha, then the occlusion map's uv.
    """
    corners, (origin, step) = primitive.triangles.ravel(), grid
    normal_step = min(2.0 ** (_NORMAL_BITS_FEWER - bits), _COARSEST)
    color_step = min(2.0 ** (_COLOR_BITS_FEWER - bits), _COARSEST)
    count, colors = len(primitive.positions), primitive.colors
    uvs = np.zeros((count, 2)) if primitive.uvs is None else primitive.uvs
    normals = np.zeros((count, 3)) if primitive.normals is None else unit(primitive.normals)
    columns = [primitive.positions - origin, normals, uvs]
    steps = [step] * 3 + [normal_step] * 3 + [2.0**-bits] * 2
    if colors is not None or primitive.occlusion_uvs is not None:
        colors = np.ones((count, 4)) if colors is None else colors
        own = uvs if primitive.occlusion_uvs is None else primitive.occlusion_uvs
        columns += 1 - colors[:, :3], colors[:, 3:], own
        steps += [color_step] * 4 + [2.0**-bits] * 2
    floats = np.hstack(columns)
    is_lacking = ~(np.abs(normals).sum(1) > 0)[corners]  # which is true of a NaN too
    if is_lacking.any():
        made, groups = creased_normals(primitive.positions, primitive.triangles)
        firsts, numbers = distinct_rows(np.column_stack([corners, groups]))
        floats, is_lacking = floats[corners[firsts]], is_lacking[firsts]
        floats[is_lacking, 3:6] = made[groups[firsts[is_lacking]]]
    else:
        firsts, numbers = distinct_rows(corners[:, None])
        floats = floats[corners[firsts]]
    require_finite(floats, "its texture coordinates and colours")
    rows = np.rint(floats / steps).clip(-_MOST_STEPS, _MOST_STEPS).astype(np.int64)
    firsts, welded = distinct_rows(rows)
    require_at_most(len(firsts), MAX_VERTICES, "vertices to a mesh")
    rows = rows[firsts]
    outer = sorted({int((rows[:, :3] @ way).argmax()) for way in _DIRECTIONS})
    planes = [*zip(steps, map(_planes, rows.T), strict=True)]
    return _planes(welded[numbers]), planes, outer


def _planes(numbers: Ints) -> list[bytes]:
    """The differences in base 256, the lowest digit first. Each byte is 128 more than its digit."""
    rest, planes = np.diff(numbers, prepend=0), list[bytes]()
    while not planes or rest.any():
        rest += 128
        planes.append(rest.astype(np.uint8).tobytes())
        rest >>= 8
    return planes
