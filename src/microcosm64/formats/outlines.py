"""Outlines in the form that the runtime stores: contours of quadratic curves, as a string.

A point is three whole numbers: its kind, and its step in x and y from the point before. A number
is one character, so UTF-8 serves as a variable-length code, and none is NUL.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import pathops
from fontTools.misc.bezierTools import splitQuadraticAtT
from fontTools.pens.cu2quPen import Cu2QuPen

from microcosm64.errors import ArgumentError

ON_CURVE, CONTROL, START = 0, 1, -1
LARGEST_NUMBER = 27_000
"""The characters past twice this are surrogates, which UTF-8 does not have."""
MAX_CURVES = 16_000
"""In one shape. llvmpipe stops a shader's loops after 65,535 turns, and an outline needs two."""
TOLERANCE = 0.35
"""How far a quadratic may be from the curve that it stands for, in steps of the grid."""
_STRAIGHT = 0.01
"""A line's control point is its middle, but for the rounding of a float32."""

Point = tuple[float, float]


def spelled(numbers: Iterable[int]) -> str:
    numbers = list(numbers)
    if max(map(abs, numbers), default=0) > LARGEST_NUMBER:
        raise ArgumentError("an outline is too large for its grid: give a smaller grid")
    return "".join(chr(2 * n if n > 0 else 1 - 2 * n) for n in numbers)


def quadratic(path: Any) -> Any:
    """A path with no cubics and no conics."""
    result = pathops.Path(fillType=path.fillType)
    path.convertConicsToQuads(TOLERANCE)
    path.draw(Cu2QuPen(result.getPen(), TOLERANCE))
    return result


def without_overlaps(path: Any) -> Any:
    """Outer contours then run counter-clockwise, and holes clockwise."""
    path = quadratic(path)
    # Skia gives up on a few degenerate paths. They are drawn well enough as they are.
    with suppress(pathops.PathOpsError):
        path = pathops.simplify(path, keep_starting_points=False)
    return path


def encoded(path: Any, is_closed: bool = True) -> str:
    """A path of lines and quadratics, in steps of the grid."""
    numbers: list[int] = []
    x = y = 0
    for contour in _contours(path, is_closed):
        for kind, (to_x, to_y) in contour:
            numbers += kind, to_x - x, to_y - y
            x, y = to_x, to_y
    return spelled(numbers)


def merged(
    shapes: Sequence[tuple[Sequence[float], float, float]], pen_radius: float, grid: float
) -> tuple[bytes, float]:
    """One outline round all of a drawing's shapes, and its steps to the unit."""
    ends = (abs(at) + max(map(abs, curves)) for curves, *origin in shapes for at in origin)
    grid = min(max(grid, 1024) if pen_radius else grid, LARGEST_NUMBER / 2.5 / max(ends))
    whole = pathops.Path()
    for curves, x, y in shapes:
        path, end = pathops.Path(), None
        for at in range(0, len(curves), 8):
            start, control, to = (
                ((curves[n] + x) * grid, (curves[n + 1] + y) * grid) for n in (at, at + 2, at + 4)
            )
            if start != end:
                path.moveTo(*start)
            if math.dist(control, ((start[0] + to[0]) / 2, (start[1] + to[1]) / 2)) < _STRAIGHT:
                path.lineTo(*to)
            else:
                path.quadTo(*control, *to)
            end = to
        if pen_radius:
            path.stroke(
                2 * pen_radius * grid, pathops.LineCap.ROUND_CAP, pathops.LineJoin.ROUND_JOIN, 4
            )
        whole.addPath(without_overlaps(path))
    return encoded(without_overlaps(whole)).encode(), grid


def _contours(path: Any, is_closed: bool) -> Iterator[list[tuple[int, tuple[int, int]]]]:
    for contour in path.contours:
        points: list[tuple[int, Point]] = []
        for verb, given in contour:
            if verb == pathops.PathVerb.QUAD:
                for control, end in _shallow(points[-1][1], *given):
                    points += (CONTROL, control), (ON_CURVE, end)
            elif verb == pathops.PathVerb.CLOSE:
                is_open = points[-1][1] != points[0][1]
                points += [(ON_CURVE, points[0][1])] * is_open
            else:
                points.append((ON_CURVE if points else START, given[0]))
        if is_closed and points[-1][1] != points[0][1]:
            points.append((ON_CURVE, points[0][1]))
        if is_closed:
            points = _from_a_corner(points)
        kept = [
            (kind, (round(x), round(y)))
            for n, (kind, (x, y)) in enumerate(points)
            if not (0 < n < len(points) - 1 and _is_implied(*points[n - 1 : n + 2]))
        ]
        if len(kept) > 1:
            yield kept


def _from_a_corner(points: list[tuple[int, Point]]) -> list[tuple[int, Point]]:
    """A closed contour stores its start twice, so that had better be a point which it needs anyway.

    Taking the one nearest the baseline makes like shapes, such as n and h, compress together.
    """
    ring = points[1:]
    needed = [
        n
        for n, (kind, _) in enumerate(ring)
        if kind == ON_CURVE and not _is_implied(ring[n - 1], ring[n], ring[(n + 1) % len(ring)])
    ]
    last = min(needed, key=lambda n: (abs(ring[n][1][1]), ring[n][1]), default=len(ring) - 1)
    return [(START, ring[last][1]), *ring[last + 1 :], *ring[: last + 1]] if ring else points


def _is_implied(before: tuple[int, Point], at: tuple[int, Point], after: tuple[int, Point]) -> bool:
    middle = [(a + b) / 2 for a, b in zip(before[1], after[1], strict=True)]
    return before[0] == after[0] == CONTROL and math.dist(middle, at[1]) < TOLERANCE


def _shallow(start: Point, control: Point, end: Point) -> list[tuple[Point, Point]]:
    """The shader needs curves that turn through a right angle at most."""
    a, b = complex(*control) - complex(*start), complex(*end) - complex(*control)
    if (a * b.conjugate()).real >= 0:
        return [(control, end)]
    sharpest = (a * (a - b).conjugate()).real / abs(a - b) ** 2
    return [piece[1:] for piece in splitQuadraticAtT(start, control, end, sharpest)]
