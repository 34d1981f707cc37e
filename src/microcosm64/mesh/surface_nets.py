"""A mesh from a grid of signed distances, by Gibson's "Constrained Elastic Surface Nets" (1998).

Each cell that the surface passes through gets a vertex, and each edge that it crosses gets a quad,
which joins the four cells round that edge. The grid is a flat array, with x running fastest. Its
border must be outside the shape, so that a step off the end of a row finds no crossing.
"""

from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, i32, u32
from microcosm64.mesh.vertex_kernels import STRIDE

_QUAD = 0x312210
"""Two triangles' corners, a hex digit each. Bits 0 and 1 are steps along the two other axes."""


@kernel
def surface_nets(
    distances: Array[f32],
    strides: Array[i32],
    vertex_of: Array[u32],
    vertices: Array[f32],
    indices: Array[u32],
) -> int:
    """Fills in the indices, and each vertex's position in cells. Gives the number of vertices.

    `strides` are the steps to the next point along x, y and z. `vertex_of` has room for each point.
    """
    vertex = index = 0
    for point in range(len(distances) - strides[0] - strides[1] - strides[2]):
        inside = 0
        for start in point, point + strides[2]:
            for row in start, start + strides[1]:
                inside += (distances[row] < 0) + (distances[row + 1] < 0)
        if inside % 8 == 0:
            continue
        vertex_of[point], at, crossings = vertex, vertex * STRIDE, 0
        for edge in range(12):
            along, up, across = edge % 3, (edge + 1) % 3, (edge + 2) % 3
            rise, shift = edge // 3 & 1, edge // 6
            start = point + rise * strides[up] + shift * strides[across]
            here, there = 1.0 * distances[start], 1.0 * distances[start + strides[along]]
            if (here < 0) == (there < 0):
                continue
            crossings += 1
            vertices[at + along] += here / (here - there)
            vertices[at + up] += rise
            vertices[at + across] += shift
            # The three edges from the first corner are this cell's. Their other cells came earlier.
            for turn in range(6 * (edge < 3)):
                corner = _QUAD >> 4 * (turn if here < 0 else 5 - turn)
                back = (corner & 1) * strides[up] + (corner >> 1 & 1) * strides[across]
                indices[index] = vertex_of[point - back]
                index += 1
        rest = point
        for axis in range(2, -1, -1):
            vertices[at + axis] = rest // strides[axis] + 1.0 * vertices[at + axis] / crossings
            rest %= strides[axis]
        vertex += 1
    return vertex
