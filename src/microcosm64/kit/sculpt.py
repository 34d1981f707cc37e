"""Creatures, as smooth unions of simple parts meshed with surface nets.

Every part takes a `bone`, from 0 to 31, and a `blend`: how near another part must be to melt into
it. A negative blend carves the part out of those before it. `<sculpt.glsl>` poses the result.
"""

from array import array
from collections.abc import Sequence
from functools import cached_property
from math import ceil, hypot, prod
from operator import mul, sub
from typing import Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.gl.blocks import StorageBlock, StorageView
from microcosm64.gl.buffer import Buffer
from microcosm64.gl.gpu_mesh import GpuMesh
from microcosm64.gl.table import GL
from microcosm64.kit.sculpt_field import Cone, Grid, finish, sample
from microcosm64.mesh.mesh import zeros
from microcosm64.mesh.surface_nets import surface_nets
from microcosm64.mesh.vertex_kernels import STRIDE

__all__ = ["cone", "ellipsoid", "fin", "mesh"]

Point = Sequence[float]
Part = tuple[float, ...]
"""Two ends with their radii, how much it is squeezed along each axis, its blend and its bone."""

MAX_GRID_POINTS = 2**24


def cone(
    start: Point,
    radius: float,
    end: Point,
    end_radius: float,
    bone: int = 0,
    blend: float = 0.1,
    squeeze: Point = (1, 1, 1),
) -> Part:
    """With round ends. `squeeze` multiplies its thickness along each axis, and not its length."""
    return *start, radius, *end, end_radius, *squeeze, blend, bone, 0, 0, 0


def ellipsoid(center: Point, radii: Point, bone: int = 0, blend: float = 0.1) -> Part:
    return cone(center, 1, center, 1, bone, blend, radii)


def fin(
    root: Point, radius: float, tip: Point, tip_radius: float, flat: str, bone: int = 0
) -> Part:
    """A cone that is a fifth as thick along the axis `flat`: "x", "y" or "z"."""
    checks.choice("flat", flat, ("x", "y", "z"))
    squeeze = [0.2 if axis == flat else 1 for axis in "xyz"]
    return cone(root, radius, tip, tip_radius, bone, radius * 0.3, squeeze)


def mesh(cell: float, *parts: Part, mirrored: bool = True) -> GpuMesh:
    """Call it in a scene's `load`. Nothing thinner than a `cell` is sure to show.

    If it is `mirrored`, the half at positive x stands for both.
    """
    if __debug__:
        _check(cell, parts)
    low, high = (
        [side * (_extent(parts, axis, side) + 2 * cell) for axis in range(3)] for side in (-1, 1)
    )
    low[0] = -high[0] if mirrored else low[0]
    size = [ceil((b - a) / cell) + 1 for a, b in zip(low, high, strict=True)]
    points = prod(size)
    checks.whole(
        "the number of grid points, which a larger cell lowers,", points, 1, MAX_GRID_POINTS
    )
    cones = (Cone * len(parts))(*map(_stretched, parts))  # type: ignore[operator]
    margin = 2 * (cell + max(abs(part[11]) for part in parts))
    grid = Grid(tuple(low), tuple(size), cell, margin, mirrored)  # type: ignore[arg-type]
    # The border stays outside, so the mesh is closed even where many blends swell past it.
    strides, distances = array("i", [1, size[0], size[0] * size[1]]), array("f", [cell]) * points
    quads = sample(cones, grid, strides, zeros("f", points), distances)
    checks.whole("the number of the surface's cells", quads, 1, MAX_GRID_POINTS)
    # A cell with a vertex has at least three of the crossed edges, and four cells share each.
    vertices, indices = zeros("f", STRIDE * (4 * quads // 3)), zeros("I", 6 * quads)
    count = surface_nets(distances, strides, zeros("I", points), vertices, indices)
    del vertices[STRIDE * count :]
    finish(cones, grid, vertices)
    return _Sculpture(vertices, indices, hypot(*map(max, map(abs, low), high)))


class _Sculpture(GpuMesh):
    def __init__(self, vertices: "array[float]", indices: "array[int]", radius: float) -> None:
        self._buffers = Buffer(vertices), Buffer(indices)
        self._set_up(*self._buffers, GL.UNSIGNED_INT, len(indices), radius)

    @cached_property
    def blocks(self) -> tuple[StorageBlock, ...]:  # type: ignore[override]
        """As a writable mesh has them."""
        vertices, indices = self._buffers
        return (
            StorageView("Vertices", f"float vertices[{vertices.nbytes // 4}];", vertices),
            StorageView("Indices", f"uint indices[{indices.nbytes // 4}];", indices),
        )


def _stretched(part: Part) -> tuple[Any, ...]:
    """A `Cone`'s fields."""
    stretch = tuple(1 / squeeze for squeeze in part[8:11])
    start, end = (tuple(map(mul, part[at:], stretch)) for at in (0, 4))
    way, growth = tuple(map(sub, end, start)), part[7] - part[3]
    length = hypot(*way) + 1e-5
    caution = min(part[8:11]) / hypot(1, growth / length)
    center = tuple((part[axis] + part[4 + axis]) / 2 for axis in range(3))
    reach = (
        max(_extent([part], axis, 1) - center[axis] for axis in range(3))
        + abs(growth)
        + abs(part[11])
    )
    return start, way, stretch, length**-2, part[3], growth, caution, *part[11:13], center, reach


def _extent(parts: Sequence[Part], axis: int, side: int) -> float:
    """How far any part's end reaches along an axis, with its radius and its blend."""
    return max(
        side * part[end + axis] + (part[end + 3] * part[8 + axis] + abs(part[11]) / 2)
        for part in parts
        for end in (0, 4)
    )


def _check(cell: float, parts: Sequence[Part]) -> None:
    checks.positive("cell", cell)
    checks.whole("the number of parts", len(parts), 1, 256)
    for index, part in enumerate(parts):
        checks.vector(f"part {index}", part, 16)
        checks.whole(f"part {index}'s bone", part[12], 0, 31)
        if min(part[3], part[7]) < 0 or min(part[8:11]) <= 0:
            raise ArgumentError(f"part {index} has a negative radius, or no thickness")
