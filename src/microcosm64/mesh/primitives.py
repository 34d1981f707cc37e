"""Shapes, centred on the origin with +Y up. A resolution that is too low is raised to the least."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import cos, pi, sin, sqrt, tan, tau
from numbers import Integral, Real

from microcosm64 import checks
from microcosm64.math.scalars import clamp
from microcosm64.math.vectors import Vec3
from microcosm64.mesh import vertex_kernels
from microcosm64.mesh.mesh import Mesh, require_room, zeros

Point = Sequence[float]
Patch = Callable[[float, float], tuple[Point, Point]]
"""A position and a normal for each (u, v) from 0 to 1. From outside, u runs right and v up."""


def _check_counts(least: int, **counts: int) -> None:
    for name, count in counts.items():
        if not (isinstance(count, Real) and count < least):  # which is raised to the least
            checks.kind(name, count, Integral)


def _add_patch(mesh: Mesh, patch: Patch, columns: int, rows: int) -> Mesh:
    base = mesh.vertex_count
    require_room(base + (columns + 1) * (rows + 1))
    for row in range(rows + 1):
        for column in range(columns + 1):
            position, normal = patch(column / columns, row / rows)
            mesh.vertices.extend((*position, *normal, column / columns, row / rows))
    return mesh.grid(base, rows, columns)


def _add_lathe(mesh: Mesh, profile: Callable[[float], Point], columns: int, rows: int) -> Mesh:
    """Turn a profile, of (radius, y, normal's radius, normal's y) for each v, about the Y axis."""

    def patch(u: float, v: float) -> tuple[Point, Point]:
        radius, y, outward, upward = profile(v)
        x, z = sin(u % 1 * tau), cos(u % 1 * tau)  # the seam's two sides are exactly the same
        return (radius * x, y, radius * z), (outward * x, upward, outward * z)

    first = len(mesh.indices)
    _add_patch(mesh, patch, columns, rows)
    # Where the profile meets the axis, one triangle of each cell has no area. Its three corners
    # go one by one, from a row whose cells have 6, then 5, then 4 indices.
    if abs(profile(1)[0]) < 1e-12:
        for cell in 6, 5, 4:
            del mesh.indices[3 - cell * columns :: cell]
    if abs(profile(0)[0]) < 1e-12:
        for cell in 6, 5, 4:
            del mesh.indices[first : first + cell * columns : cell]
    return mesh


def _add_disc(mesh: Mesh, radius: float, y: float, facing: float, segments: int) -> Mesh:
    def profile(v: float) -> Point:
        return radius * (1 - v if facing > 0 else v), y, 0.0, facing

    return _add_lathe(mesh, profile, segments, 1)


def plane(size: float = 1.0, subdivisions: int = 1) -> Mesh:
    """A square in XZ that faces up, with that many cells a side."""
    return _ground(size, subdivisions, 0.0, 0)


def terrain(
    size: float = 10.0, subdivisions: int = 64, amplitude: float = 1.0, seed: int = 0
) -> Mesh:
    """A plane raised by `amplitude` times `terrain_height`."""
    checks.vector("amplitude", [amplitude], 1)
    return _ground(size, subdivisions, amplitude, seed).recompute_normals()


def _ground(size: float, cells: int, amplitude: float, seed: int) -> Mesh:
    checks.positive("size", size)
    if __debug__:
        _check_counts(1, subdivisions=cells)
    cells, mesh = max(cells, 1), Mesh()
    require_room((cells + 1) ** 2)
    mesh.vertices = zeros("f", vertex_kernels.STRIDE * (cells + 1) ** 2)
    vertex_kernels.lay_plane(mesh.vertices, cells, size, amplitude, seed)
    return mesh.grid(0, cells, cells)


def box(half_size: float | Point = 0.5) -> Mesh:
    """Six flat faces."""
    return rounded_box(half_size, 0.0)


def rounded_box(
    half_size: float | Point = 0.5, rounding: float = 0.2, subdivisions: int = 4
) -> Mesh:
    """A box whose edges have a radius of `rounding`, clamped to 0..1, times its least half size.

    Each edge's quarter circle has twice `subdivisions` steps, and the faces stay flat.
    """
    if __debug__:
        if not isinstance(half_size, Real):
            checks.vector("half_size", half_size)
        _check_counts(1, subdivisions=subdivisions if rounding else 1)
    half = Vec3(1, 1, 1) * half_size
    for side in half:
        checks.positive("half_size", side)
    checks.vector("rounding", [rounding], 1)
    radius = clamp(rounding) * min(half)
    steps, inner, mesh = max(subdivisions, 1) if radius else 0, half - radius, Mesh()
    cells = 2 * steps + 1

    def along(t: float) -> tuple[float, float]:
        """Which end of the inner box a place on a face belongs to, and the normal's lean there."""
        index = round(t * cells)
        end, step = (-1, steps - index) if index <= steps else (1, index - steps - 1)
        return end, end * tan(pi / 4 * step / steps) if steps else 0.0

    axes = Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)
    for out in (*axes, *(-axis for axis in axes)):
        up = Vec3(0, 0, -out.y) if out.y else axes[1]

        def face(u: float, v: float, out: Vec3 = out, up: Vec3 = up) -> tuple[Point, Point]:
            right, (end_u, lean_u), (end_v, lean_v) = up.cross(out), along(u), along(v)
            normal = (out + right * lean_u + up * lean_v).normalized()
            return (out + right * end_u + up * end_v) * inner + normal * radius, normal

        _add_patch(mesh, face, cells, cells)
    return mesh


def uv_sphere(radius: float = 1.0, slices: int = 48, stacks: int = 24) -> Mesh:
    """Its poles are on Y."""
    checks.positive("radius", radius)
    if __debug__:
        _check_counts(3, slices=slices)
        _check_counts(2, stacks=stacks)

    def profile(v: float) -> Point:
        outward, upward = sin(v % 1 * pi), -cos(v * pi)
        return radius * outward, radius * upward, outward, upward

    return _add_lathe(Mesh(), profile, max(slices, 3), max(stacks, 2))


def icosphere(radius: float = 1.0, subdivisions: int = 3) -> Mesh:
    """A sphere of 20 x 4^subdivisions triangles, all of nearly one size. It has no uv."""
    checks.positive("radius", radius)
    checks.whole("subdivisions", subdivisions, -(2**31), 12)
    golden, mesh = (1 + sqrt(5)) / 2, Mesh()
    corners = [
        Vec3(*(0, a, b, 0, a)[turn : turn + 3])
        for turn in range(3)
        for a in (-1, 1)
        for b in (-golden, golden)
    ]
    for corner in corners:
        mesh.push_vertex(corner)
    # The icosahedron's faces are the triples whose corners are all an edge, of length 2, apart.
    for face in combinations(range(12), 3):
        a, b, c = (corners[index] for index in face)
        if max(a.distance(b), b.distance(c), c.distance(a)) < 2.1:
            mesh.indices.extend(face if a.cross(b).dot(c) > 0 else face[::-1])
    vertex_kernels.spherify(mesh.subdivide(max(subdivisions, 0)).vertices, radius, 1.0)
    return mesh


def torus(radius: float = 1.0, tube: float = 0.3, segments: int = 64, sides: int = 24) -> Mesh:
    """A ring that lies in XZ."""
    checks.positive("radius", radius)
    checks.positive("tube", tube)
    if __debug__:
        _check_counts(3, segments=segments, sides=sides)

    def profile(v: float) -> Point:
        outward, upward = cos(v % 1 * tau), sin(v % 1 * tau)
        return radius + tube * outward, tube * upward, outward, upward

    return _add_lathe(Mesh(), profile, max(segments, 3), max(sides, 3))


def cylinder(
    radius: float = 0.5, height: float = 1.0, segments: int = 48, caps: bool = True
) -> Mesh:
    """It lies along Y, with its middle at the origin."""
    checks.positive("radius", radius)
    checks.positive("height", height)
    if __debug__:
        _check_counts(3, segments=segments)
    segments = max(segments, 3)
    mesh = _add_lathe(Mesh(), lambda v: (radius, (v - 0.5) * height, 1.0, 0.0), segments, 1)
    for facing in (-1.0, 1.0) if caps else ():
        _add_disc(mesh, radius, facing * height / 2, facing, segments)
    return mesh


def cone(radius: float = 0.5, height: float = 1.0, segments: int = 48) -> Mesh:
    """Its tip is at the top."""
    checks.positive("radius", radius)
    checks.positive("height", height)
    if __debug__:
        _check_counts(3, segments=segments)
    segments, normal = max(segments, 3), Vec3(height, radius).normalized()[:2]
    mesh = _add_lathe(
        Mesh(), lambda v: (radius * (1 - v), (v - 0.5) * height, *normal), segments, 1
    )
    return _add_disc(mesh, radius, -height / 2, -1.0, segments)


def torus_knot(
    scale: float = 1.0,
    tube: float = 0.2,
    p: int = 2,
    q: int = 3,
    segments: int = 192,
    sides: int = 20,
) -> Mesh:
    """A tube that winds `p` times round the Z axis and `q` times through the ring."""
    checks.positive("scale", scale)
    checks.positive("tube", tube)
    if __debug__:
        _check_counts(3, segments=segments, sides=sides)
    checks.whole("p", p, 1, 100)
    checks.whole("q", q, -100, 100)

    def centre(u: float) -> tuple[Vec3, Vec3]:
        """The knot's point, and the normal there of the torus that it lies on."""
        round_axis, round_ring = p * u * tau, q * u * tau
        ring = Vec3(cos(round_axis), sin(round_axis), 0)
        outward = ring * cos(round_ring) + (0, 0, sin(round_ring))
        return (ring * 2 + outward) * (scale / 3), outward

    # The torus's normal is square to the knot everywhere, so it gives a frame that never flips.
    segments, frames = max(segments, 3), []
    require_room((segments + 1) * (max(sides, 3) + 1))
    for u in (index / segments for index in range(segments)):
        point, outward = centre(u)
        frames.append((point, outward, (centre(u + 1e-6)[0] - point).cross(outward).normalized()))

    def patch(u: float, v: float) -> tuple[Point, Point]:
        point, outward, sideways = frames[round(v * segments) % segments]
        normal = outward * cos(u % 1 * tau) + sideways * sin(u % 1 * tau)
        return point + normal * tube, normal

    return _add_patch(Mesh(), patch, max(sides, 3), segments)
