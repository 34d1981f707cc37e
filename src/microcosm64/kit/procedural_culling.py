"""Which copies a view sees, at what level of detail, and in what order."""

from array import array
from collections.abc import Sequence
from math import hypot, inf, log2, sqrt

from microcosm64.gl.target import Surface
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, i32
from microcosm64.math.matrix import Mat4
from microcosm64.mesh.mesh import zeros
from microcosm64.render.camera import Frustum

_DEPTHS = 1024
"""Copies are sorted into this many slices of the depth that those in view take up."""
_SLACK = 1.001
"""On a sphere's radius, for the GPU's rounding."""
_DEPTH, _OWN_SIZE, _CAMERAS_SIZE = 24, 28, 32
"""A view is six planes, a row that gives a depth, and two that `finest_radius` gives."""


@kernel
def bounding_spheres(points: Array[f32], each: int, spheres: Array[f32]) -> None:
    """One round each run of `each` points, about the middle of their box. All are four floats."""
    for index in range(len(spheres) // 4):
        first, end, farthest = 4 * index * each, 4 * (index + 1) * each, 0.0
        for axis in range(3):
            low, high = inf, -inf
            for at in range(first + axis, end, 4):
                low, high = min(low, points[at] * 1.0), max(high, points[at] * 1.0)
            spheres[4 * index + axis] = (low + high) / 2
        for at in range(first, end, 4):
            squared = 0.0
            for axis in range(3):
                squared += (1.0 * points[at + axis] - spheres[4 * index + axis]) ** 2
            farthest = max(farthest, squared)
        spheres[4 * index + 3] = sqrt(farthest)


@kernel
def first_not_finite(numbers: Array[f32]) -> int:
    """Its index, or -1."""
    for index in range(len(numbers)):
        if not abs(numbers[index]) < inf:
            return index
    return -1


def _dot(view: Array[float], row: int, spheres: Array[f32], at: int) -> float:
    x, y, z = spheres[at], spheres[at + 1], spheres[at + 2]
    return view[row] * x + view[row + 1] * y + view[row + 2] * z + view[row + 3]


@kernel
def list_seen(
    spheres: Array[f32], view: Array[float], seen: Array[f32], ends: Array[i32], listed: Array[f32]
) -> None:
    """A counting sort by level, by being mirrored, and by depth. `ends` starts as zeros, and gets
    where each slice ends in `listed`, which has an index and a morph for each copy in view."""
    last_level, total, near, far = len(ends) // (2 * _DEPTHS) - 1, 0, inf, -inf
    for at in range(0, len(spheres), 4):
        radius, plane = abs(spheres[at + 3]) * _SLACK, 0
        while plane < _DEPTH and _dot(view, plane, spheres, at) >= -radius:
            plane += 4
        if plane == _DEPTH and radius > 0:
            own, cameras = (
                _dot(view, _OWN_SIZE, spheres, at),
                _dot(view, _CAMERAS_SIZE, spheres, at),
            )
            coarseness = max(own, abs(cameras), radius) / radius
            level = min(log2(coarseness), last_level)
            seen[total], seen[total + 1] = at // 4, level - int(level)
            seen[total + 2] = 2 * int(level) + (spheres[at + 3] < 0)
            seen[total + 3] = _dot(view, _DEPTH, spheres, at)
            near, far = min(near, seen[total + 3] * 1.0), max(far, seen[total + 3] * 1.0)
            total += 4
    for at in range(0, total, 4):
        depth = int((seen[at + 3] - near) / (far - near + 1e-30) * (_DEPTHS - 1))
        seen[at + 2] = seen[at + 2] * _DEPTHS + depth
        ends[int(seen[at + 2])] += 1
    start = 0
    for key in range(len(ends)):
        ends[key], start = start, start + ends[key]
    for at in range(0, total, 4):
        key = int(seen[at + 2])
        listed[2 * ends[key]], listed[2 * ends[key] + 1] = seen[at], seen[at + 1]
        ends[key] += 1


def finest_radius(view: Surface, model: Mat4, finest_px: float) -> list[float]:
    """A row that takes a copy's centre to the radius at which its diameter is `finest_px`.

    A copy of that radius or more gets level 0, and one of half of it level 1.
    """
    matrix = view.uniforms["view_projection"] @ model
    scale = finest_px / view.size[1] / (hypot(*matrix[1:12:4]) or 1)
    return [each * scale for each in matrix[3::4]]


class CopyList:
    def __init__(self, count: int) -> None:
        self.spheres = zeros("f", 4 * count)
        """Each copy's centre and radius. The radius is negative if the copy is mirrored."""
        self.listed = zeros("f", 2 * count)
        self._seen = zeros("f", 4 * count)

    def cull(
        self, matrix: Mat4, finest_radii: Sequence[float], levels: int, far_first: bool
    ) -> Sequence[int]:
        """Fill `listed` with the copies that `matrix` takes into clip space.

        `finest_radii` is two rows from `finest_radius`, of which the coarser counts. This gives
        where each level's plain and mirrored copies end.
        """
        w = matrix[3::4]
        depth = w if any(w[:3]) else matrix[2::4]
        view = array("d", [number for plane in Frustum(matrix)._planes for number in plane])
        view.extend((*(-each if far_first else each for each in depth), *finest_radii))
        ends = zeros("i", 2 * levels * _DEPTHS)
        list_seen(self.spheres, view, self._seen, ends, self.listed)
        return ends[_DEPTHS - 1 :: _DEPTHS]
