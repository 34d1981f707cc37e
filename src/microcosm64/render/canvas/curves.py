"""Outlines of quadratic Bézier curves: from their stored form, and on to polygons."""

from array import array
from cmath import rect
from functools import lru_cache
from math import ceil, cos, pi, sqrt
from typing import TypeAlias

Curves: TypeAlias = "array[float]"
"""Texels of four floats. The first is the bounds: left, bottom, right and top. Then each curve has
two: its start and control point, and its end twice. A blank outline has none at all."""

ON_CURVE, CONTROL = 0, 1
"""The kinds of point in `formats/outlines.py`. Any other starts a contour."""
_ARCS_IN_A_CORNER = 4
"""They are within 0.02% of a circle."""


def _bounded(curves: list[float]) -> Curves:
    xs, ys = curves[::2], curves[1::2]
    return array("f", curves and [min(xs), min(ys), max(xs), max(ys), *curves])


def numbers(code: str) -> list[int]:
    return [n // 2 * (-1) ** n for n in map(ord, code)]


@lru_cache(16384)
def decoded(code: str, grid: float) -> Curves:
    """As in TrueType, the curve passes half way between two control points in a row."""
    curves: list[float] = []
    values = numbers(code)
    x = y = before = 0.0
    start = x, y
    for kind, dx, dy in zip(values[::3], values[1::3], values[2::3], strict=False):
        share = 0.5 if kind == CONTROL else 1
        end = x + dx * share, y + dy * share
        if before == CONTROL or kind == ON_CURVE:
            control = (x, y) if before == CONTROL else (x + dx / 2, y + dy / 2)
            curves += *start, *control, *end, *end
        if before == CONTROL or kind != CONTROL:
            start = end
        x, y, before = x + dx, y + dy, kind
    return _bounded([each / grid for each in curves])


def rounded_rectangle(half_width: float, half_height: float, radius: float) -> Curves:
    radius, step = min(radius, half_width, half_height), pi / 2 / _ARCS_IN_A_CORNER
    points = []
    for quarter, (x, y) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)]):
        center = complex(x * (half_width - radius), y * (half_height - radius))
        for n in range(2 * _ARCS_IN_A_CORNER + 1) if radius else [0]:
            reach = radius / cos(step / 2) if n % 2 else radius
            points.append(center + rect(reach, quarter * pi / 2 + n * step / 2))
        points.append(points[-1])  # the control point of a side, which is set below
    curves: list[float] = []
    for n in range(0, len(points), 2):
        start, control, end = points[n], points[n + 1], points[(n + 2) % len(points)]
        for point in start, (start + end) / 2 if control == start else control, end, end:
            curves += point.real, point.imag
    return _bounded(curves)


def flattened(curves: Curves, tolerance: float) -> list[list[tuple[float, float]]]:
    """Closed contours as polygons, which stray from them by at most `tolerance`."""
    polygons, polygon = [], []
    for at in range(4, len(curves), 8):
        a, b, c = (complex(*curves[n : n + 2]) for n in (at, at + 2, at + 4))
        bend = a - 2 * b + c
        steps = ceil(sqrt(abs(bend) / 4 / tolerance)) or 1
        for step in range(steps):
            point = a + (2 * (b - a) + bend * step / steps) * step / steps
            polygon.append((point.real, point.imag))
        if (c.real, c.imag) == polygon[0]:
            polygons.append(polygon)
            polygon = []
    return [each for each in polygons if len(each) > 2]
