"""Creatures, as smooth unions of simple parts that the GPU meshes with surface nets.

Every part takes a `bone`, from 0 to 31, and a `blend`: how near another part must be to melt into
it. A negative blend carves the part out of those before it. `<sculpt.glsl>` poses the result.
"""

from array import array
from collections.abc import Sequence
from itertools import accumulate
from math import ceil, hypot, prod

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.gl.blocks import StorageBlock, UniformBlock
from microcosm64.gl.gpu_mesh import GpuMesh
from microcosm64.gl.program import ComputeProgram

__all__ = ["cone", "ellipsoid", "fin", "mesh"]

Point = Sequence[float]
Part = tuple[float, ...]
"""Two ends with their radii, how much it is squeezed along each axis, its blend and its bone."""

MAX_GRID_POINTS = 2**24
_MAX_ROW_WORK = 12_000
"""Cells along x, times parts. llvmpipe stops a shader's loops after 65,535 turns in all."""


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
    size = x, y, z = [ceil((b - a) / cell) + 1 for a, b in zip(low, high, strict=True)]
    checks.whole(
        "the number of grid points, which a larger cell lowers,", prod(size), 1, MAX_GRID_POINTS
    )
    checks.whole("the cells along x times the parts", x * len(parts), 1, _MAX_ROW_WORK)
    room = 4 * (x * y + y * z + z * x)
    result = GpuMesh.writable(room, 2 * room, hypot(*map(max, map(abs, low), high)))
    try:
        with (
            UniformBlock("Shape", f"vec4 parts[{4 * len(parts)}];") as shape,
            StorageBlock("Work", f"int starts[{2 * y * z}];vec2 points[{prod(size)}];") as work,
            ComputeProgram("sculpt.comp", blocks=[shape, work, *result.blocks]) as program,
        ):
            shape["parts"] = parts
            # Each row of cells is counted and then filled in order, so every run gives one mesh.
            for step in range(4):
                program.dispatch(
                    ceil(y * z / 8), step=step, size=size, corner=low, cell=cell, mirrored=mirrored
                )
                if step == 1:
                    result.triangle_count = 2 * _counts_to_starts(work, room)
    except BaseException:
        result.close()
        raise
    return result


def _counts_to_starts(work: StorageBlock, room: int) -> int:
    """Turn each row's numbers of vertices and quads into where they start. Gives all the quads."""
    counts = work["starts"]
    vertices, quads = ([*accumulate(counts[at::2], initial=0)] for at in (0, 1))
    checks.whole("the number of the surface's cells", max(vertices[-1], quads[-1]), 1, room)
    work["starts"] = array(
        "i", [n for pair in zip(vertices, quads, strict=True) for n in pair][:-2]
    )
    return quads[-1]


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
