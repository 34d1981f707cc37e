"""Flat outlines, given depth and a bevel."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import cos, pi, sin

from microcosm64 import checks
from microcosm64.math.vectors import Vec2
from microcosm64.mesh.inset import inset
from microcosm64.mesh.loft import Point, flat_points, loft, with_normals
from microcosm64.mesh.mesh import Mesh
from microcosm64.mesh.triangulation import triangulate

MAX_POINTS = 10**6
_GAP = 2e-6
"""Between corners that touched, as a share of their coordinates: a few steps of a float32."""


def extrude(
    contours: Iterable[Sequence[Point]],
    depth: float,
    *,
    bevel: float = 0.0,
    bevel_segments: int = 3,
) -> Mesh:
    """A solid from closed polygons in XY, centred on z = 0. On its faces, uv is x and y.

    Outlines run counter-clockwise and holes clockwise, and none may cross another. The `bevel`
    is cut from the solid, and is narrower where a stroke is too thin for it. With one segment it
    is a flat chamfer, and with more it is round.
    """
    checks.positive("depth", depth)
    checks.number("bevel", bevel, 0, 1e18)
    checks.whole("bevel_segments", bevel_segments, 1, 64)
    outlines = tidy_contours(contours)
    checks.whole("the number of the contours' points", sum(map(len, outlines)), 0, MAX_POINTS)
    if __debug__ and bevel:
        triangulate(outlines)  # which refuses bad contours sooner than the bevel would
    bevel, mesh = min(bevel, depth / 2), Mesh()
    rings = inset(outlines, bevel) if bevel else [[(p, p) for p in each] for each in outlines]
    profile = _side_profile(depth, bevel, bevel_segments)
    for outline, ring in zip(outlines, rings, strict=True):
        loft(mesh, profile, _frames(outline, ring))
    faces = [
        [inner for index, (_, inner) in enumerate(ring) if inner != ring[index - 1][1]]
        for ring in rings
    ]
    triangles = triangulate(faces)
    for side in 1, -1:
        mesh.indices.extend(map(mesh.vertex_count.__add__, triangles[::side]))
        for face in faces:
            for x, y in face:
                mesh.vertices.extend((x, y, side * depth / 2, 0, 0, side, x, y))
    return mesh


def tidy_contours(contours: Iterable[Sequence[Point]]) -> list[list[Point]]:
    """Only the corners, with those that touch drawn a little apart, as on a chequerboard."""
    checks.kind("contours", contours, Iterable)
    polygons = [flat_points("a contour", contour) for contour in contours]
    uses = Counter(p for each in polygons for p in each[each[:1] == each[-1:] :])

    def apart(before: Point, point: Point, after: Point) -> Point:
        if uses[point] < 2:
            return point
        corner = Vec2(*point)
        inwards = (before - corner).normalized() + (after - corner).normalized()
        return corner + inwards * _GAP * max(corner.length(), corner.distance(after))

    return [
        flat_points("a contour", map(apart, each[-1:] + each, each, each[1:] + each))
        for each in map(_corners, polygons)
        if each
    ]


def _corners(polygon: list[Point]) -> list[Point]:
    """A closed polygon's points, less those that repeat, lie on a straight line or double back."""

    def is_straight(a: Point, b: Point, c: Point) -> bool:
        return (b[0] - a[0]) * (c[1] - b[1]) == (b[1] - a[1]) * (c[0] - b[0])

    kept: list[Point] = []
    for point in polygon:
        while len(kept) > 1 and is_straight(kept[-2], kept[-1], point):
            kept.pop()
        if [point] != kept[-1:]:
            kept.append(point)
    while len(kept) > 2:
        if is_straight(kept[-2], kept[-1], kept[0]):
            kept.pop()
        elif is_straight(kept[-1], kept[0], kept[1]):
            del kept[0]
        else:
            return kept
    return []


def _side_profile(depth: float, bevel: float, segments: int) -> list[Point]:
    """From the front to the back. Its x is the share of the way to the inset outline."""
    half = [(0.0, depth / 2 - bevel, 1.0, 0.0)]
    if bevel and segments == 1:
        half += [(0.0, depth / 2 - bevel, 1.0, 1.0), (1.0, depth / 2, 1.0, 1.0)]
    elif bevel:
        for step in range(1, segments):
            outward, forward = cos(pi / 2 * step / segments), sin(pi / 2 * step / segments)
            half.append((1 - outward, depth / 2 - bevel * (1 - forward), outward, forward))
        half.append((1.0, depth / 2, 0.0, 1.0))
    return [
        (share, side * z, outward, side * forward, 0.5 - side * z / depth)
        for side in (1, -1)
        for share, z, outward, forward in half[::-side]
    ]


def _frames(outline: list[Point], ring: list[tuple[Point, Point]]) -> list[Point]:
    moves: dict[Point, list[Point]] = {}
    for point, inner in ring:
        moves.setdefault(point, []).append(inner)
    frames: list[Point] = []
    for x, y, out_x, out_y, along in with_normals([*outline, outline[0]]):
        # A blunt mitre has two places to go, and they take turns, as its two normals do.
        inner = moves[x, y].pop(0)
        moves[x, y].append(inner)
        axes = inner[0] - x, inner[1] - y, 0, 0, 0, 1
        frames.append((x, y, 0, *axes, out_x, out_y, 0, 0, 0, 1, 0, 0, 0, along))
    return frames[:-1] if frames[1][:2] == frames[0][:2] else frames
