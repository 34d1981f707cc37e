"""The loops over a mesh's vertices and triangles."""

from math import sqrt

from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, i32, u32
from microcosm64.math.noise import fbm2, fbm3
from microcosm64.math.random import hash2
from microcosm64.math.scalars import smootherstep

STRIDE = 8
"""Floats in a vertex: three of position, three of normal and two of uv."""
NORMAL = 3
"""Where the normal starts."""
Triple = tuple[float, float, float]


def _get(floats: Array[f32], at: int) -> tuple[float, float, float]:
    # Widened, or compiled code would work in float32 where Python works in float64.
    return floats[at] * 1.0, floats[at + 1] * 1.0, floats[at + 2] * 1.0


def _put(floats: Array[f32], at: int, x: float, y: float, z: float) -> None:
    floats[at], floats[at + 1], floats[at + 2] = x, y, z


def _unit(x: float, y: float, z: float) -> tuple[float, float, float]:
    """A vector of no length comes out pointing up."""
    length = sqrt(x * x + y * y + z * z)
    return (x / length, y / length, z / length) if length > 0 else (0.0, 1.0, 0.0)


def _plus(a: Triple, b: Triple, times: float) -> Triple:
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times


def _dot(a: Triple, b: Triple) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _cross(a: Triple, b: Triple) -> Triple:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@kernel
def smooth_normals(vertices: Array[f32], indices: Array[u32]) -> None:
    """Each vertex's normal, as the sum of its triangles', each weighted by its area."""
    for at in range(NORMAL, len(vertices), STRIDE):
        _put(vertices, at, 0.0, 0.0, 0.0)
    for first in range(0, len(indices), 3):
        ax, ay, az = _get(vertices, indices[first] * STRIDE)
        bx, by, bz = _get(vertices, indices[first + 1] * STRIDE)
        cx, cy, cz = _get(vertices, indices[first + 2] * STRIDE)
        bx, by, bz, cx, cy, cz = bx - ax, by - ay, bz - az, cx - ax, cy - ay, cz - az
        for corner in range(first, first + 3):
            at = indices[corner] * STRIDE + NORMAL
            x, y, z = _get(vertices, at)
            _put(vertices, at, x + by * cz - bz * cy, y + bz * cx - bx * cz, z + bx * cy - by * cx)
    for at in range(NORMAL, len(vertices), STRIDE):
        x, y, z = _unit(*_get(vertices, at))
        _put(vertices, at, x, y, z)


@kernel
def transform(vertices: Array[f32], matrix: Array[float], normal_matrix: Array[float]) -> None:
    for at in range(0, len(vertices), STRIDE):
        x, y, z = _get(vertices, at)
        m = matrix
        for row in range(3):
            vertices[at + row] = m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12]
        x, y, z = _get(vertices, at + NORMAL)
        m = normal_matrix
        x, y, z = _unit(
            m[0] * x + m[4] * y + m[8] * z,
            m[1] * x + m[5] * y + m[9] * z,
            m[2] * x + m[6] * y + m[10] * z,
        )
        _put(vertices, at + NORMAL, x, y, z)


@kernel
def split_triangles(
    vertices: Array[f32], count: int, indices: Array[u32], split: Array[u32], edges: Array[i32]
) -> int:
    """Make four triangles in `split` of each in `indices`, and give the new number of vertices.

    `vertices` has room after its first `count`. `edges` is an empty hash table, of rows that hold
    an edge's two ends and its midpoint, through which two triangles share that midpoint.
    """
    rows = len(edges) // 3
    for side in range(len(indices)):
        first = side - side % 3
        start, end = indices[side] + 0, indices[first + (side + 1) % 3] + 0
        low, high = min(start, end), max(start, end)
        row = hash2(low, high) % rows * 3
        while edges[row + 2] and (edges[row] != low or edges[row + 1] != high):
            row = (row + 3) % (rows * 3)
        if not edges[row + 2]:
            edges[row], edges[row + 1], edges[row + 2] = low, high, count
            for part in range(STRIDE):
                both = vertices[low * STRIDE + part] * 1.0 + vertices[high * STRIDE + part]
                vertices[count * STRIDE + part] = both / 2
            x, y, z = _unit(*_get(vertices, count * STRIDE + NORMAL))
            _put(vertices, count * STRIDE + NORMAL, x, y, z)
            count += 1
        # Each corner keeps a triangle: itself, the midpoint ahead and the one behind.
        own, following = first * 4 + side % 3 * 3, first * 4 + (side + 1) % 3 * 3
        split[own] = start
        split[own + 1] = split[following + 2] = split[first * 4 + 9 + side % 3] = edges[row + 2]
    return count


@kernel
def spherify(vertices: Array[f32], radius: float, share: float) -> None:
    """Move towards a sphere, and take its normals."""
    for at in range(0, len(vertices), STRIDE):
        x, y, z = _get(vertices, at)
        u, v, w = _unit(x, y, z)
        keep, reach = 1 - share, radius * share
        _put(vertices, at, x * keep + u * reach, y * keep + v * reach, z * keep + w * reach)
        _put(vertices, at + NORMAL, u, v, w)


@kernel
def displace(vertices: Array[f32], amount: float, frequency: float, seed: int) -> None:
    for at in range(0, len(vertices), STRIDE):
        x, y, z = _get(vertices, at)
        u, v, w = _get(vertices, at + NORMAL)
        push = amount * fbm3(x * frequency, y * frequency, z * frequency, 3, 2.0, 0.5, seed)
        _put(vertices, at, x + u * push, y + v * push, z + w * push)


def terrain_height(u: float, v: float, seed: int = 0) -> float:
    """From -1 to 1, at a share of the way along x and z of `terrain`. Its valleys are flat."""
    return 2 * smootherstep(0.5 + 0.5 * fbm2(4 * u, 4 * v, 6, 2.0, 0.5, seed)) - 1


@kernel
def lay_plane(vertices: Array[f32], cells: int, size: float, amplitude: float, seed: int) -> None:
    """A square of vertices in rows along z, which are raised to the terrain if it has a height."""
    for index in range(len(vertices) // STRIDE):
        at, u, v = index * STRIDE, index // (cells + 1) / cells, index % (cells + 1) / cells
        height = amplitude * terrain_height(u, v, seed) if amplitude else 0.0
        _put(vertices, at, (u - 0.5) * size, height, (v - 0.5) * size)
        vertices[at + NORMAL + 1], vertices[at + 6], vertices[at + 7] = 1.0, u, 1 - v


@kernel
def stitch(indices: Array[u32], base: int, columns: int) -> None:
    for cell in range(len(indices) // 6):
        at, here = cell * 6, base + cell + cell // columns
        above = here + columns + 1
        indices[at], indices[at + 1], indices[at + 2] = here, here + 1, above
        indices[at + 3], indices[at + 4], indices[at + 5] = here + 1, above + 1, above
