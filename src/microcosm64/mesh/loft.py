"""A profile carried through a row of frames: what lathing, sweeping and extruding share."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from math import cos, dist, radians

from microcosm64 import checks
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, u32
from microcosm64.mesh.mesh import Mesh, require_room, zeros
from microcosm64.mesh.vertex_kernels import NORMAL, STRIDE, _get, _put, _unit

Point = Sequence[float]

CREASE_COSINE = cos(radians(35))
"""A profile that turns by more has a sharp corner. So an octagon has, and a 12-gon is round."""
_PROFILE = 5
"""Floats in a profile's point: x and y, those of its normal, and u."""
_FRAME = 19
"""Floats in a frame: its origin, its x and y axes, the same axes for normals, what a normal gains
for each unit that the profile stands out along it (which is how a taper tilts it), and v."""


def flat_points(name: str, points: Iterable[Point]) -> list[Point]:
    """As a mesh will hold them, in float32, and with no point twice in a row."""
    checks.kind(name, points, Iterable)
    kept: list[Point] = []
    for point in points:
        checks.vector(f"each point of {name}", point, 2)
        checks.number(f"each coordinate of {name}", max(map(abs, point)), 0, 1e18)
        rounded = tuple(array("f", point))
        if [rounded] != kept[-1:]:
            kept.append(rounded)
    return kept


def with_normals(points: Sequence[Point]) -> list[tuple[float, float, float, float, float]]:
    """Each edge's two ends, as a profile. Normals point to the right of the way that it runs.

    An end that two edges share smoothly is there once. It is closed if it ends where it began.
    """
    edges = [(b[1] - a[1], a[0] - b[0]) for a, b in pairwise(points)]
    lengths = [dist(edge, (0, 0)) for edge in edges]
    profile, along, whole = [], 0.0, sum(lengths)
    for index, (x, y) in enumerate(points):
        sides = [index - 1, index % len(edges)]
        if points[0] != points[-1]:
            sides = [max(index - 1, 0), min(index, len(edges) - 1)]
        (ax, ay), (bx, by) = normals = [edges[side] for side in sides]
        if ax * bx + ay * by > CREASE_COSINE * lengths[sides[0]] * lengths[sides[1]]:
            # The longer edge counts for more, so a straight side stays flat where a curve joins it.
            normals = [(ax + bx, ay + by)]
        for normal in normals:
            profile.append((x, y, *_unit(*normal, 0.0)[:2], along / whole))
        along += lengths[sides[1]]
    return profile


def _differ(vertices: Array[f32], a: int, b: int) -> bool:
    return _get(vertices, a * STRIDE) != _get(vertices, b * STRIDE)


@kernel
def _loft(
    profile: Array[float],
    frames: Array[float],
    vertices: Array[f32],
    indices: Array[u32],
    base: int,
) -> int:
    """Gives the number of indices. A triangle with two corners at one place is left out."""
    columns, count = len(profile) // _PROFILE, 0
    for vertex in range(len(vertices) // STRIDE):
        at, point, frame = vertex * STRIDE, vertex % columns * _PROFILE, vertex // columns * _FRAME
        x, y, out_x, out_y = (
            profile[point],
            profile[point + 1],
            profile[point + 2],
            profile[point + 3],
        )
        for axis in range(3):
            part = frame + axis
            vertices[at + axis] = frames[part] + frames[part + 3] * x + frames[part + 6] * y
            tilt = frames[part + 15] * (x * out_x + y * out_y)
            vertices[at + NORMAL + axis] = (
                frames[part + 9] * out_x + frames[part + 12] * out_y + tilt
            )
        x, y, z = _unit(*_get(vertices, at + NORMAL))
        _put(vertices, at + NORMAL, x, y, z)
        vertices[at + 6], vertices[at + 7] = profile[point + 4], frames[frame + 18]
        for half in range(2 * (vertex > columns and vertex % columns > 0)):
            a, b, c = vertex - columns, vertex - 1, vertex - columns - 1
            if half:
                b, c = vertex, b
            if _differ(vertices, a, b) and _differ(vertices, b, c) and _differ(vertices, c, a):
                for corner in a, b, c:
                    indices[count] = base + corner
                    count += 1
    return count


def loft(mesh: Mesh, profile: Sequence[Point], frames: Sequence[Point]) -> Mesh:
    """Add the surface. It faces front where the profile runs to the right and the frames up."""
    count = len(profile) * len(frames)
    require_room(mesh.vertex_count + count)
    vertices, indices = zeros("f", STRIDE * count), zeros("I", 6 * count)
    count = _loft(
        array("d", chain(*profile)),
        array("d", chain(*frames)),
        vertices,
        indices,
        mesh.vertex_count,
    )
    mesh.vertices += vertices
    mesh.indices += indices[:count]
    return mesh
