"""Triangles for polygons with holes, from one sweep along x.

This is the sweep that cuts a polygon into monotone pieces (de Berg and others, "Computational
Geometry", chapter 3), with each piece triangulated as it grows. It needs no account of which hole
is in which outline.
"""

from collections.abc import Sequence

from microcosm64.errors import ArgumentError

Point = Sequence[float]
_BAD_CONTOURS = (
    "contours must not cross or overlap, and outlines run counter-clockwise and holes clockwise"
)


def triangulate(contours: Sequence[Sequence[Point]]) -> list[int]:
    """Counter-clockwise triangles, as indices into the contours' points laid end to end."""
    points: list[Point] = []
    after: list[int] = []
    for contour in contours:
        after += [*range(len(points) + 1, len(points) + len(contour)), len(points)]
        points += contour
    before = sorted(range(len(points)), key=after.__getitem__)
    triangles: list[int] = []

    def area(a: int, b: int, c: int) -> float:
        (ax, ay), (bx, by), (cx, cy) = points[a], points[b], points[c]
        return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)

    def place(index: int) -> tuple[Point, int]:
        return points[index], index

    def join_bottom(front: list[int], index: int) -> list[int]:
        while len(front) > 1 and area(front[-2], front[-1], index) > 0:
            triangles.extend((front[-2], front.pop(), index))
        front.append(index)
        return front

    def join_top(front: list[int], index: int) -> list[int]:
        while len(front) > 1 and area(index, front[0], front[1]) > 0:
            triangles.extend((index, front.pop(0), front[0]))
        front.insert(0, index)
        return front

    # A front is the far side of what is triangulated so far, from an edge above to an edge below.
    # Each is listed by the point at which its upper edge began, and by that of its lower edge.
    by_top: dict[int, list[int]] = {}
    by_bottom: dict[int, list[int]] = {}
    for index in sorted(range(len(points)), key=place):
        above, below = by_bottom.pop(before[index], None), by_top.pop(after[index], None)
        if above and above is below:
            join_bottom(above, index)
            continue
        if above and below:  # two fronts meet at the end of a hole
            fronts = [join_bottom(above, index) + join_top(below, index)[1:]]
        elif above:
            fronts = [join_bottom(above, index)]
        elif below:
            fronts = [join_top(below, index)]
        elif area(before[index], index, after[index]) > 0:
            fronts = [[index]]
        else:  # a hole begins, and parts a front at its newest point
            for front in by_top.values():
                top, bottom = front[0], front[-1]
                if area(before[top], top, index) >= 0 <= area(bottom, after[bottom], index):
                    break
            else:
                raise ArgumentError(_BAD_CONTOURS)
            newest = front.index(max(front, key=place))
            fronts = [join_bottom(front[: newest + 1], index), join_top(front[newest:], index)]
        for front in fronts:
            by_top[front[0]] = by_bottom[front[-1]] = front
    if __debug__:
        wanted = sum(area(0, index, after[index]) for index in range(len(points)))
        covered = sum(map(area, triangles[::3], triangles[1::3], triangles[2::3]))
        if abs(covered - wanted) > 1e-6 * covered:
            raise ArgumentError(_BAD_CONTOURS)
    return triangles
