"""Surfaces that a profile traces: round an axis, or along a path."""

from array import array
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, pairwise
from math import atan2, cos, sin, sqrt, tau
from typing import Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array
from microcosm64.math.scalars import lerp
from microcosm64.math.splines import Spline
from microcosm64.mesh.extrusion import tidy_contours
from microcosm64.mesh.loft import FRAME, Point, flat_points, loft, with_normals
from microcosm64.mesh.mesh import MAX_VERTICES, Mesh, require_room, zeros
from microcosm64.mesh.triangulation import triangulate
from microcosm64.mesh.vertex_kernels import Triple, _cross, _dot, _plus, _unit

_SEGMENTS_PER_SPAN = 8


def lathe(profile: Sequence[Point], segments: int = 48, *, steps: int = 1) -> Mesh:
    """Turn a line of (radius, y) about the Y axis. It faces outwards where it runs upwards.

    With more `steps` than 1, it is a spline with that many from each point to the next, and a
    point that is given twice is a corner. u runs round the axis, and v along the profile.
    """
    checks.whole("segments", segments, 3, MAX_VERTICES)
    checks.whole("steps", steps, 1, 1000)
    if __debug__:
        given = flat_points("the profile", profile)
        checks.whole("the number of the profile's different points", len(given), 2, MAX_VERTICES)
        checks.number("each radius in the profile", min(r for r, _ in given), 0, 1e18)
        require_room(len(given) * steps * segments)
    turns = [
        (sin(n % segments / segments * tau), cos(n % segments / segments * tau))
        for n in range(segments + 1)
    ]
    circle = [(x, z, x, z, n / segments) for n, (x, z) in enumerate(turns)]
    frames = array("d")
    for radius, y, outward, upward, along in with_normals(
        flat_points("the profile", _curved(profile, steps) if steps > 1 else profile)
    ):
        frames.extend((0, y, 0, radius, 0, 0, 0, 0, radius))
        frames.extend((outward, 0, 0, 0, 0, outward, 0, upward, 0, along))
    return loft(Mesh(), circle, frames)


def _curved(profile: Sequence[Point], steps: int) -> list[Point]:
    runs = [[(*profile[0], 0)]]
    for before, point in pairwise(profile):
        if tuple(point) == tuple(before):
            runs.append([])
        runs[-1].append((*point, 0))
    points: list[Point] = []
    for run in runs:
        spline, count = Spline(run), steps * (len(run) - 1)
        for index in range(count + 1):
            radius, y, _ = spline.at(index / count) if index % steps else run[index // steps]
            points.append((max(radius, 0), y))
    return points


def sweep(
    path: Spline | Sequence[Point],
    radius: float | Sequence[float] | Callable[[float], float] = 0.1,
    *,
    profile: Sequence[Point] | None = None,
    sides: int = 12,
    segments: int | None = None,
    twist: float = 0.0,
    caps: bool = True,
) -> Mesh:
    """A tube along a spline, or along the spline through some points.

    `radius` may be several, spread evenly along the path, or a function of the share of the way.
    It scales the `profile`, a closed polygon that takes the place of the circle of `sides`.
    `twist` is in radians over the whole path. u runs round the tube, and v is the length so far.
    """
    spline = path if isinstance(path, Spline) else Spline(path)
    if segments is None:
        segments = _SEGMENTS_PER_SPAN * max(len(spline.points) - 1 + spline.loop, 1)
    checks.whole("segments", segments, 3 if spline.loop else 1, MAX_VERTICES)
    checks.whole("sides", sides, 3, MAX_VERTICES)
    checks.vector("twist", [twist], 1)
    require_room((segments + 1) * (sides + 1))
    outline = circle_of(sides) if profile is None else _counter_clockwise(profile)
    if not callable(radius):
        radius = partial(_interpolated, radius if hasattr(radius, "__len__") else [radius])
    rings: list[Point] = []
    for index in range(segments + 1):
        share = index % segments / segments if spline.loop else index / segments
        ring = *spline.at(share), radius(share)
        checks.number("radius", ring[3], 0, 1e18)
        if not rings or sum(abs(a - b) for a, b in zip(ring[:3], rings[-1], strict=False)) > 1e-12:
            rings.append(ring)
    if __debug__ and len(rings) < 2:
        raise ArgumentError("a path needs two points that differ")
    frames, section = frames_along(rings, twist, spline.loop), with_normals([*outline, outline[0]])
    if profile is None:
        section = round_section(sides)
    mesh = loft(Mesh(), section, frames)
    if caps and not spline.loop:
        _add_cap(mesh, outline, frames[:FRAME], -1)
        _add_cap(mesh, outline, frames[-FRAME:], 1)
    return mesh


def circle_of(sides: int) -> list[Point]:
    return flat_points(
        "a circle", [(cos(n / sides * tau), sin(n / sides * tau)) for n in range(sides)]
    )


def round_section(sides: int) -> list[Point]:
    """A profile that is smooth however few its sides."""
    circle = circle_of(sides)
    return [(*point, *point, n / sides) for n, point in enumerate(circle + circle[:1])]


def _counter_clockwise(profile: Sequence[Point]) -> list[Point]:
    outlines = tidy_contours([profile])
    if __debug__ and not outlines:
        raise ArgumentError("a profile must be a polygon with some area")
    outline = outlines[0]
    area = sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise(outline + outline[:1]))
    return outline if area > 0 else outline[::-1]


def _interpolated(radii: Any, share: float) -> float:
    checks.vector("radius", radii, max(len(radii), 1))
    index, part = divmod(share * (len(radii) - 1), 1)
    return lerp(radii[int(index)], radii[int(index) + (part > 0)], part)


def _add_cap(mesh: Mesh, outline: list[Point], frame: Sequence[float], side: int) -> None:
    if any(frame[3:6]):  # or else the tube ends in a point
        normal = [side * part for part in _cross(frame[9:12], frame[12:15])]  # type: ignore[arg-type]
        mesh.indices.extend(map(mesh.vertex_count.__add__, triangulate([outline])[::side]))
        for x, y in outline:
            position = (frame[n] + frame[n + 3] * x + frame[n + 6] * y for n in range(3))
            mesh.vertices.extend((*position, *normal, x, y))


def frames_along(
    rings: Sequence[Point], twist: float = 0.0, is_loop: bool = False
) -> "array[float]":
    """For `loft`, from each ring's centre and radius. A loop's last ring is its first again."""
    frames = zeros("d", FRAME * len(rings))
    _fill_frames(array("d", chain(*rings)), frames, twist, is_loop)
    return frames


def _triple(floats: Array[float], at: int) -> Triple:
    return floats[at], floats[at + 1], floats[at + 2]


def _store(frames: Array[float], at: int, vector: Triple, scale: float) -> None:
    for axis in range(3):
        frames[at + axis] = vector[axis] * scale


def _chord(rings: Array[float], start: int, end: int) -> tuple[Triple, float]:
    chord = _plus(_triple(rings, 4 * end), _triple(rings, 4 * start), -1.0)
    return _unit(*chord), sqrt(_dot(chord, chord))


@kernel
def _fill_frames(rings: Array[float], frames: Array[float], twist: float, is_loop: bool) -> None:
    """Each frame is the last one, turned as little as will do, so the tube never flips."""
    last, length = len(rings) // 4 - 1, 0.0
    way, right = (0.0, 0.0, 0.0), (1.0, 0.0, 0.0)
    for ring in range(last + 1):
        before = ring - 1 if ring else (last - 1) * is_loop
        after = ring + 1 if ring < last else 1 if is_loop else last
        (arriving, behind), (leaving, ahead) = (
            _chord(rings, before, ring),
            _chord(rings, ring, after),
        )
        new_way = _unit(
            *_plus(_plus((0.0, 0.0, 0.0), arriving, 1.0 * (behind > 0)), leaving, 1.0 * (ahead > 0))
        )
        if ring:
            halfway = _plus(way, new_way, 1.0)
            right = _plus(
                right, halfway, -2 * _dot(right, new_way) / (_dot(halfway, halfway) + 1e-30)
            )
            length += behind
        elif abs(new_way[1]) < 0.999:  # the profile's y starts as near to up as it can
            right = _cross((0.0, 1.0, 0.0), new_way)
        way, at = new_way, ring * FRAME
        right = _unit(*_plus(right, way, -_dot(right, way)))
        _store(frames, at, _triple(rings, 4 * ring), 1.0)
        _store(frames, at + 9, right, 1.0)
        _store(frames, at + 12, _cross(way, right), 1.0)
        _store(
            frames, at + 15, way, (rings[4 * before + 3] - rings[4 * after + 3]) / (behind + ahead)
        )
        frames[at + 18] = length
    if is_loop:  # it comes back turned, and that is undone a little at each ring
        first, up = _triple(frames, 9), _triple(frames, last * FRAME + 12)
        twist = atan2(_dot(first, up), _dot(first, right)) + tau * round(twist / tau)
    for ring in range(last + 1):
        at = ring * FRAME
        source = 0 if is_loop and ring == last else at  # so that the seam is exact
        angle = twist * frames[source + 18] / length
        right, up = _triple(frames, source + 9), _triple(frames, source + 12)
        for axis in range(3):
            frames[at + 9 + axis] = right[axis] * cos(angle) + up[axis] * sin(angle)
            frames[at + 12 + axis] = up[axis] * cos(angle) - right[axis] * sin(angle)
        _store(frames, at + 3, _triple(frames, at + 9), rings[4 * ring + 3])
        _store(frames, at + 6, _triple(frames, at + 12), rings[4 * ring + 3])
