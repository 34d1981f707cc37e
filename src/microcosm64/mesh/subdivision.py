"""The smoothing of Loop's "Smooth Subdivision Surfaces Based on Triangles" (1987)."""

from array import array
from math import cos, tau

from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, i32, u32
from microcosm64.mesh.vertex_kernels import STRIDE

_WELD_STEPS = 2**18
"""Vertices count as one if they round to the same of this many steps across the mesh's radius."""


def welded(vertices: "array[float]", indices: "array[int]", radius: float) -> "array[int]":
    """The indices, with the first vertex at each place standing for all that are there."""
    scale, firsts = _WELD_STEPS / (radius or 1), {}  # type: ignore[var-annotated]
    places = zip(
        *(map(round, map(scale.__mul__, vertices[n::STRIDE])) for n in range(3)), strict=True
    )
    first_of = [firsts.setdefault(place, index) for index, place in enumerate(places)]
    return array("I", map(first_of.__getitem__, indices))


@kernel
def relax(coarse: Array[f32], fine: Array[f32], split: Array[u32], counts: Array[i32]) -> None:
    """Moves the vertices that `split_triangles` gave. An open edge becomes a spline of its own.

    `counts` has two zeros for each fine vertex: for its triangles, and for its open edges.
    """
    for side in range(len(split) // 4):
        own = side // 3 * 12 + side % 3 * 3
        counts[2 * split[own]] += 1
        counts[2 * split[own + 1]] += 1
    for side in range(len(split) // 4):
        first = side // 3 * 12
        if counts[2 * split[first + side % 3 * 3 + 1]] != 2:
            counts[2 * split[first + side % 3 * 3] + 1] += 1
            counts[2 * split[first + (side + 1) % 3 * 3] + 1] += 1
    for side in range(len(split) // 4):
        first = side // 3 * 12
        start, middle = split[first + side % 3 * 3] + 0, split[first + side % 3 * 3 + 1] + 0
        end, opposite = split[first + (side + 1) % 3 * 3] + 0, split[first + (side + 2) % 3 * 3] + 0
        is_open, valence = counts[2 * middle] != 2, counts[2 * start]
        pull = (5 / 8 - (3 / 8 + cos(tau / valence) / 4) ** 2) / valence
        if counts[2 * start + 1]:
            pull = is_open * (counts[2 * start + 1] == 2) / 8
        for axis in range(3):
            a, b = 1.0 * coarse[start * STRIDE + axis], 1.0 * coarse[end * STRIDE + axis]
            fine[start * STRIDE + axis] += (b - a) * pull
            if not is_open:
                fine[middle * STRIDE + axis] += (coarse[opposite * STRIDE + axis] - (a + b) / 2) / 8
            elif counts[2 * end + 1] == 2:
                fine[end * STRIDE + axis] += (a - b) / 8


@kernel
def copy_shape(
    source: Array[f32], source_indices: Array[u32], vertices: Array[f32], indices: Array[u32]
) -> None:
    """Takes positions and normals from a mesh with the same triangles, and keeps the uv."""
    for corner in range(len(indices)):
        for part in range(6):
            vertices[indices[corner] * STRIDE + part] = source[
                source_indices[corner] * STRIDE + part
            ]
