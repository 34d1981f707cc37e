"""An indexed triangle list on the CPU."""

from __future__ import annotations

import math
from array import array
from collections.abc import Sequence
from typing import Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.math.matrix import Mat4
from microcosm64.mesh import vertex_kernels
from microcosm64.mesh.arrays import flat_array
from microcosm64.mesh.vertex_kernels import STRIDE

MAX_VERTICES = 2**24


def require_room(vertices: int) -> None:
    if __debug__ and vertices > MAX_VERTICES:
        raise ArgumentError(f"a mesh may have {MAX_VERTICES:,} vertices, not {vertices:,}")


def zeros(code: str, count: int) -> array:  # type: ignore[type-arg]
    return array(code, [0]) * count


class Mesh:
    """Triangles wind counter-clockwise seen from outside. A modifier changes it, and gives it back.

    `vertices` holds eight float32 for each vertex: position, normal and uv. `indices` holds three
    uint32 for each triangle. NumPy can view both without a copy.
    """

    def __init__(self) -> None:
        self.vertices, self.indices = array("f"), array("I")

    @staticmethod
    def from_arrays(
        positions: Any, triangles: Any = None, normals: Any = None, uvs: Any = None
    ) -> Mesh:
        """A copy of NumPy arrays or of lists, either in rows or flat.

        With no `triangles`, each three positions make one. With no `normals`, they are smooth.
        """
        mesh, points = Mesh(), flat_array("positions", positions, "f", 3)
        count = len(points) // 3
        require_room(count)
        mesh.vertices = zeros("f", STRIDE * count)
        for name, rows, start, width in (
            ("positions", points, 0, 3),
            ("normals", normals, 3, 3),
            ("uvs", uvs, 6, 2),
        ):
            if rows is not None:
                numbers = flat_array(name, rows, "f", width) if start else points
                checks.whole(f"the number of {name}", len(numbers) // width, count, count)
                for axis in range(width):
                    mesh.vertices[start + axis :: STRIDE] = numbers[axis::width]
        mesh.indices = flat_array(
            "triangles", range(count) if triangles is None else triangles, "I", 3
        )
        if __debug__ and mesh.indices:
            checks.whole("a triangle's index", max(mesh.indices), 0, count - 1)
        # Transforming brings the normals to a length of 1.
        return mesh.recompute_normals() if normals is None else mesh.transform(Mat4())

    @property
    def vertex_count(self) -> int:
        return len(self.vertices) // STRIDE

    @property
    def triangle_count(self) -> int:
        return len(self.indices) // 3

    def radius(self) -> float:
        """How far it reaches from the origin."""
        return max(map(math.hypot, *(self.vertices[axis::STRIDE] for axis in range(3))), default=0)

    def push_vertex(
        self,
        position: Sequence[float],
        normal: Sequence[float] = (0.0, 1.0, 0.0),
        uv: Sequence[float] = (0.0, 0.0),
    ) -> int:
        """Add a vertex, and give its index."""
        checks.vector("position", position)
        checks.vector("normal", normal)
        checks.vector("uv", uv, 2)
        require_room(self.vertex_count + 1)
        self.vertices.extend((*position, *normal, *uv))
        return self.vertex_count - 1

    def push_triangle(self, a: int, b: int, c: int) -> None:
        if not self.vertices:
            raise ArgumentError("a triangle needs vertices: push those first")
        for index in a, b, c:
            checks.whole("a triangle's index", index, 0, self.vertex_count - 1)
        self.indices.extend((a, b, c))

    def grid(self, base: int, rows: int, columns: int) -> Mesh:
        """Stitch (rows + 1) x (columns + 1) vertices, pushed row by row from index `base`.

        It faces front where the columns run to the right and the rows upwards.
        """
        checks.whole("rows", rows, 1, MAX_VERTICES)
        checks.whole("columns", columns, 1, MAX_VERTICES)
        checks.whole("the grid's base", base, 0, self.vertex_count - (rows + 1) * (columns + 1))
        indices = zeros("I", 6 * rows * columns)
        vertex_kernels.stitch(indices, base, columns)
        self.indices += indices
        return self

    def append(self, other: Mesh, transform: Mat4 = Mat4()) -> Mesh:  # noqa: B008 (immutable)
        """Add a transformed copy of `other`."""
        checks.kind("what is appended", other, Mesh)
        base = self.vertex_count
        require_room(base + other.vertex_count)
        copy = Mesh()
        copy.vertices, copy.indices = other.vertices[:], other.indices[:]
        copy.transform(transform)
        self.vertices += copy.vertices
        self.indices.extend(map(base.__add__, copy.indices))
        return self

    def transform(self, matrix: Mat4) -> Mesh:
        """Move every vertex. Normals and winding stay right under any stretch or mirror."""
        checks.vector("the transform", matrix, 16)
        matrix = Mat4(matrix)
        vertex_kernels.transform(
            self.vertices, array("d", matrix), array("d", matrix.inverse().transposed())
        )
        if matrix.is_mirror():
            self.indices[1::3], self.indices[2::3] = self.indices[2::3], self.indices[1::3]
        return self

    def scale(self, scale: float | Sequence[float]) -> Mesh:
        return self.transform(Mat4.scaling(scale))

    def recompute_normals(self) -> Mesh:
        """Smooth normals, from the triangles that share each vertex."""
        vertex_kernels.smooth_normals(self.vertices, self.indices)
        return self

    def subdivide(self, times: int = 1) -> Mesh:
        """Split each triangle into four. Edges that were shared stay shared."""
        checks.whole("times", times, 0, 12)
        # A closed mesh has half as many vertices as triangles, and an open one more.
        require_room(self.triangle_count * 4**times // 2)
        for _ in range(times):
            sides, count = len(self.indices), self.vertex_count
            vertices, split = self.vertices + zeros("f", sides * STRIDE), zeros("I", 4 * sides)
            count = vertex_kernels.split_triangles(
                vertices, count, self.indices, split, zeros("i", 6 * sides)
            )
            require_room(count)
            self.vertices, self.indices = vertices[: count * STRIDE], split
        return self

    def displace(self, amount: float, frequency: float = 1.0, seed: int = 0) -> Mesh:
        """Push each vertex along its normal by `amount` times three octaves of noise."""
        checks.vector("amount and frequency", (amount, frequency), 2)
        vertex_kernels.displace(self.vertices, amount, frequency, seed)
        return self.recompute_normals()

    def spherify(self, radius: float = 1.0, share: float = 1.0) -> Mesh:
        """Move `share` of the way to a sphere about the origin."""
        checks.positive("radius", radius)
        checks.number("share", share, 0, 1)
        vertex_kernels.spherify(self.vertices, radius, share)
        return self.recompute_normals()
