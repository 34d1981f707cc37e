"""A shape that a GLSL distance function gives, to be ray-marched as a prop or made into a mesh."""

from array import array
from collections.abc import Sequence
from math import ceil, prod
from typing import Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.gl.gpu_mesh import GpuMesh
from microcosm64.gl.program import Program
from microcosm64.gl.shader_code import Code
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Texture
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, i32
from microcosm64.math.vectors import Vec3
from microcosm64.mesh.mesh import Mesh, zeros
from microcosm64.mesh.primitives import box
from microcosm64.mesh.surface_nets import surface_nets
from microcosm64.mesh.vertex_kernels import STRIDE
from microcosm64.packing import report
from microcosm64.paths import StrPath, beside, caller_file

MAX_GRID_POINTS = 2**25
_WIDTH = 2048
"""Of the targets that hold lists, as in distance_samples.frag."""


class DistanceField(GpuMesh):
    """The shape of `float shape_distance(vec3 p)` in a GLSL file, cut off by a box of `half_size`.

    As a prop's mesh it is ray-marched, with the uniforms of the prop's material.
    """

    def __init__(self, file: StrPath, half_size: float | Sequence[float] = 1.0) -> None:
        bound = box(half_size)
        # Inside out, so that its far side is drawn. That is in view from within it too.
        bound.indices.reverse()
        super().__init__(bound)
        self._file, self._half_size = beside(caller_file(), file), Vec3(1, 1, 1) * half_size
        if __debug__:
            report("distance field", self)

    def to_mesh(self, cell: float, /, **uniforms: Any) -> Mesh:
        """Call it in a scene's `load`. Nothing thinner than a `cell` is sure to show."""
        checks.positive("cell", cell)
        # The border is outside the box, so the mesh is closed.
        size = [ceil(2 * half / cell) + 3 for half in self._half_size]
        points, mesh = prod(size), Mesh()
        checks.whole(
            "the number of grid points, which a larger cell lowers,", points, 1, MAX_GRID_POINTS
        )
        program = Program((self._file, "distance_samples.frag"))
        uniforms |= {"mc_half_size": self._half_size, "mc_grid": size, "mc_cell": cell}
        distances = _drawn(program, points, uniforms)
        strides = array("i", [1, size[0], size[0] * size[1]])
        quads = _count_crossings(distances, strides)
        if __debug__ and not quads:
            raise ArgumentError(f"{self._file.name} has no inside in its box, at a cell of {cell}")
        # A cell with a vertex has at least three of the crossed edges, and four cells share each.
        rows = ceil(4 * quads / 3 * STRIDE / 4 / _WIDTH)
        vertices, mesh.indices = zeros("f", 4 * _WIDTH * rows), zeros("I", 6 * quads)
        count = surface_nets(distances, strides, zeros("I", points), vertices, mesh.indices)
        rough = Texture((_WIDTH, rows), "rgba32f", vertices, filter="nearest")
        uniforms |= {"mc_vertices": rough, "mc_has_vertices": True}
        mesh.vertices = _drawn(program, STRIDE * count, uniforms)
        rough._free()
        program._free()
        return mesh

    def _fragment(self, own: Code) -> Code:
        """The file goes before a material's stage, unless it is that material's `surface` too."""
        return tuple(dict.fromkeys((self._file, *(own if isinstance(own, tuple) else [own]))))


def _drawn(program: Program, floats: int, uniforms: dict[str, Any]) -> "array[float]":
    target = Target((_WIDTH, ceil(floats / 4 / _WIDTH)), "rgba32f")
    program.draw(target, **uniforms)
    numbers = array("f", target.color.read()[:floats].tobytes())
    target._free()
    return numbers


@kernel
def _count_crossings(distances: Array[f32], strides: Array[i32]) -> int:
    crossings = 0
    for stride in strides:
        for point in range(stride, len(distances)):
            crossings += (distances[point] < 0) != (distances[point - stride] < 0)
    return crossings
