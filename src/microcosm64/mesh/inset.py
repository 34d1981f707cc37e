"""Contours moved inwards, for a bevel.

Each edge moves in parallel, and one that shrinks to nothing drops out, as in a straight skeleton.
Where two sides would meet, as in a thin stroke, the inset is narrowed there until they do not.
"""

from array import array
from collections.abc import Sequence
from math import atan2, cos, hypot, sin

from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.mesh.mesh import zeros

Point = Sequence[float]

_NARROWING = 0.94
"""What is left of a width each time that it proves too great."""
_MOST_ROUNDS = 200
_TAPER = 0.15
"""The most that the width changes for each unit along a contour."""
_SHARPEST_TIP_RADIANS = 3.1
_LONGEST_MITRE_RADIANS = 1.9
"""A notch that turns by more gets a blunt mitre, since a pointed one would reach far inside."""


@record
class _Corner:
    """A point, and the edge that leaves it."""

    x: float
    y: float
    way_x: float
    way_y: float
    length: float
    turn: float
    """From the edge before, to the left, in radians."""
    following: int
    place: int
    """The same for the two corners of a blunt mitre."""
    width: float
    inner_x: f32
    inner_y: f32
    inner_place: int
    """The same for corners that have met."""
    live_before: int
    live_after: int
    """The nearest edges that have not dropped out. This is -1 if its own has."""
    is_too_wide: bool
    most_width: float


def _mitre(corners: Array[_Corner], edge: int, last: int) -> bool:
    """Move the corners between two edges to where those meet once inset, if they do."""
    a, b = corners[edge], corners[last]
    first = corners[a.following]
    index, width, turn = edge, b.width, 0.0
    while index != last:
        index = corners[index].following
        width, turn = min(width, corners[index].width), turn + corners[index].turn
    gap = (b.y - first.y) * b.way_x - (b.x - first.x) * b.way_y
    sine = a.way_y * b.way_x - a.way_x * b.way_y
    if a.following != last and not (abs(turn) < _SHARPEST_TIP_RADIANS and abs(sine) > 1e-6):
        return False
    slide = gap / sine if gap else 0.0
    reach = width / max(1 + a.way_x * b.way_x + a.way_y * b.way_y, 1e-12)
    index = edge
    while index != last:
        index = corners[index].following
        corner = corners[index]
        corner.inner_x = first.x + a.way_x * slide - (a.way_y + b.way_y) * reach
        corner.inner_y = first.y + a.way_y * slide + (a.way_x + b.way_x) * reach
        corner.inner_place = -1 - last
    a.live_after, b.live_before = last, edge
    return True


def _move_in(corners: Array[_Corner]) -> None:
    for index, corner in enumerate(corners):
        _mitre(corners, index, corner.following)
    has_changed = True
    while has_changed:
        has_changed = False
        for corner in corners:
            end = corners[corner.following]
            dx, dy = 1.0 * end.inner_x - corner.inner_x, 1.0 * end.inner_y - corner.inner_y
            if corner.live_after >= 0 and dx * corner.way_x + dy * corner.way_y <= 0:
                before, after = corner.live_before, corner.live_after
                if before != after and _mitre(corners, before, after):
                    corner.live_after, has_changed = -1, True
                else:
                    corner.is_too_wide = True


def _band_point(corners: Array[_Corner], edge: int, which: int) -> tuple[float, float, int]:
    """One of the four points round the band that an edge sweeps, and a name for its place."""
    corner = corners[corners[edge].following if 0 < which % 4 < 3 else edge]
    if which % 4 < 2:
        return corner.x, corner.y, corner.place
    return 1.0 * corner.inner_x, 1.0 * corner.inner_y, corner.inner_place


def _side(
    a: tuple[float, float, int], b: tuple[float, float, int], c: tuple[float, float, int]
) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _bands_meet(corners: Array[_Corner], one: int, other: int) -> bool:
    for pair in range(16):
        a, b = _band_point(corners, one, pair), _band_point(corners, one, pair + 1)
        c, d = _band_point(corners, other, pair // 4), _band_point(corners, other, pair // 4 + 1)
        if a[2] != c[2] and a[2] != d[2] and b[2] != c[2] and b[2] != d[2]:
            p, q, r, s = _side(a, b, c), _side(a, b, d), _side(c, d, a), _side(c, d, b)
            if p * q <= 0 and r * s <= 0 and p != q:
                return True
    return False


def _bounds(corners: Array[_Corner], edge: int) -> tuple[float, float, float, float]:
    a, b = corners[edge], corners[corners[edge].following]
    xs, ys = (
        (a.x, b.x, 1.0 * a.inner_x, 1.0 * b.inner_x),
        (a.y, b.y, 1.0 * a.inner_y, 1.0 * b.inner_y),
    )
    return min(xs), max(xs), min(ys), max(ys)


def _narrow(corners: Array[_Corner]) -> bool:
    """Narrow each edge that is too wide, and taper its neighbours to it. True if none is."""
    fits = True
    for corner in corners:
        widest = max(corner.width, corners[corner.following].width)
        corner.most_width = widest * _NARROWING if corner.is_too_wide else widest
        fits, corner.is_too_wide = fits and not corner.is_too_wide, False
    for step in range(4 * len(corners)):  # twice forwards and twice back, as contours are rings
        index = step % len(corners)
        corner = corners[index if step < 2 * len(corners) else len(corners) - 1 - index]
        end, change = corners[corner.following], _TAPER * corner.length
        corner.width = min(corner.width, corner.most_width, end.width + change)
        end.width = min(end.width, corner.most_width, corner.width + change)
    return fits


@kernel
def _try_widths(corners: Array[_Corner], by_x: Array[int], bounds: Array[float]) -> bool:
    """Inset the corners, and say whether that fits. If not, narrow it where it does not.

    `by_x` lists the edges from left to right, and is kept so. `bounds` has room for four each.
    """
    _move_in(corners)
    for index, corner in enumerate(corners):
        at = 4 * index
        bounds[at], bounds[at + 1], bounds[at + 2], bounds[at + 3] = _bounds(corners, index)
        dx, dy = corner.inner_x - corner.x, corner.inner_y - corner.y
        corner.is_too_wide |= dy * corner.way_x < dx * corner.way_y
    for rank in range(len(by_x)):  # an insertion sort, since little changes
        while rank and bounds[4 * by_x[rank]] < bounds[4 * by_x[rank - 1]]:
            by_x[rank], by_x[rank - 1] = by_x[rank - 1], by_x[rank]
            rank -= 1
    for rank, one in enumerate(by_x):
        for later in range(rank + 1, len(by_x)):
            other = by_x[later]
            a, b = 4 * one, 4 * other
            if bounds[b] > bounds[a + 1]:
                break
            is_near = bounds[b + 2] <= bounds[a + 3] and bounds[a + 2] <= bounds[b + 3]
            if is_near and _bands_meet(corners, one, other):
                # Narrowing the narrower of the two would hardly help.
                first, second = corners[one], corners[other]
                ratio = max(first.width, corners[first.following].width) / max(
                    second.width, corners[second.following].width
                )
                first.is_too_wide |= ratio > 0.5
                second.is_too_wide |= ratio < 2
    return _narrow(corners)


def inset(contours: Sequence[Sequence[Point]], width: float) -> list[list[tuple[Point, Point]]]:
    """For each contour, each point and where it moves to. A notch's point may be there twice."""
    fields: list[tuple[float, ...]] = []
    spans = []
    for contour in contours:
        start = len(fields)
        for index, (x, y) in enumerate(contour):
            (ax, ay), (bx, by) = contour[index - 1], contour[(index + 1) % len(contour)]
            ax, ay, bx, by, place = x - ax, y - ay, bx - x, by - y, len(fields)
            turn, length = atan2(ax * by - ay * bx, ax * bx + ay * by), hypot(bx, by)
            if turn < -_LONGEST_MITRE_RADIANS:
                turn /= 2
                heading = atan2(ay, ax) + turn
                fields.append((x, y, cos(heading), sin(heading), 0, turn, place + 1, place))
            fields.append((x, y, bx / length, by / length, length, turn, len(fields) + 1, place))
        fields[-1] = *fields[-1][:6], start, place
        spans.append(slice(start, len(fields)))
    corners = (_Corner * len(fields))(*[(*each, width) for each in fields])  # type: ignore[operator]
    by_x = array("q", sorted(range(len(fields)), key=fields.__getitem__))
    attempt = _try_widths.bind(corners, by_x, zeros("d", 4 * len(fields)))
    if not any(attempt() for _ in range(_MOST_ROUNDS)):
        # Only contours that touch leave no room at all.
        return [[(point, point) for point in contour] for contour in contours]
    return [[((c.x, c.y), (c.inner_x, c.inner_y)) for c in corners[span]] for span in spans]
