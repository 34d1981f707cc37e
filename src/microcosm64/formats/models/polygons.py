"""Triangles from polygons, and normals from triangles."""

from typing import Any

import numpy as np

from microcosm64.formats.models.description import (
    MAX_POLYGON_CORNERS,
    MAX_TRIANGLES,
    Floats,
    Ints,
    ModelError,
    require_at_most,
    require_finite,
)

CREASE_ANGLE = np.radians(40)
"""Faces that meet at more than this keep a sharp edge."""
_GOLDEN = 0x9E3779B97F4A7C15
"""2^64 over the golden ratio, for multiplicative hashing."""
_BLOCK = 2**13
"""So many triangles' corners stay in the CPU's cache while they are worked on."""


def triangulated(points: Floats, sizes: Ints) -> Ints:
    """Rows of three indices into `points`, which has each polygon's corners in turn.

    A polygon of n corners gives n - 2 rows, in the polygons' order.
    """
    if sizes.min(initial=3) < 3:
        raise ModelError("a face has fewer than three corners")
    require_at_most(int(sizes.max(initial=3)), MAX_POLYGON_CORNERS, "corners to a face")
    require_at_most(int((sizes - 2).sum()), MAX_TRIANGLES, "triangles")
    require_finite(points, "its positions")
    starts, first_rows = np.cumsum(sizes) - sizes, np.cumsum(sizes - 2) - (sizes - 2)
    owners = np.repeat(np.arange(len(sizes)), sizes - 2)
    second = starts[owners] + np.arange(len(owners)) - first_rows[owners] + 1
    fans = np.column_stack([starts[owners], second, second + 1])
    if sizes.max(initial=3) > 3:
        # A fan is right unless one of its triangles faces the other way.
        areas = _area_normals(points[fans])
        normals = np.add.reduceat(areas, first_rows)
        for face in np.unique(owners[(areas * normals[owners]).sum(1) < 0]):
            start, row = starts[face], first_rows[face]
            ears = _ears(points[start : start + sizes[face]], normals[face])
            fans[row : row + sizes[face] - 2] = start  # those that are not needed have no area
            fans[row : row + len(ears)] += ears
    return fans


def _ears(points: Floats, normal: Floats) -> Ints:
    from mapbox_earcut import triangulate_float64

    flat = np.ascontiguousarray(np.delete(points, np.abs(normal).argmax(), 1))
    ends = np.array([len(points)], np.uint32)
    ears: Ints = triangulate_float64(flat, ends).reshape(-1, 3).astype(np.int64)
    return ears if _area_normals(points[ears]).sum(0) @ normal >= 0 else ears[:, ::-1]


def _area_normals(corners: Floats) -> Floats:
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


def unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    result: Floats = vectors / np.where(lengths > 0, lengths, 1)
    return result


def flat_normals(corners: Floats) -> Floats:
    """One for each of the (n, 3, 3) corners, in a row each."""
    return unit(_area_normals(corners)).repeat(3, 0)


def creased_normals(positions: Floats, triangles: Ints) -> tuple[Floats, Ints]:
    """Normals that are smooth across the edges that bend by less than the crease angle, and which
    of them each corner has."""
    faces, angles = np.empty(triangles.shape), np.empty(triangles.shape)
    for block in _blocks(len(triangles)):
        corners = positions[triangles[block]]
        faces[block] = unit(_area_normals(corners))
        sides = unit(corners[:, [1, 2, 0]] - corners)
        angles[block] = np.arccos(np.clip(-(sides * sides[:, [2, 0, 1]]).sum(2), -1, 1))
    here = distinct_rows(positions + 0.0)[1].astype(np.int32)  # adding 0 makes -0 into 0
    here = here[triangles].ravel()
    following = np.arange(here.size, dtype=np.int32).reshape(-1, 3)[:, [1, 2, 0]].ravel()
    there = here[following]
    edges = np.minimum(here, there) * np.int64(len(positions)) + np.maximum(here, there)
    order = np.argsort(edges, kind="stable").astype(np.int32)
    a, b = order[:-1], order[1:]
    is_shared = (edges[a] == edges[b]) & (here[a] == there[b])
    a, b = a[is_shared], b[is_shared]
    is_smooth = np.empty(len(a), bool)
    for block in _blocks(len(a)):
        cosines = (faces[a[block] // 3] * faces[b[block] // 3]).sum(1)
        is_smooth[block] = cosines > np.cos(CREASE_ANGLE)
    a, b = a[is_smooth], b[is_smooth]
    roots = _components(here.size, np.r_[a, following[a]], np.r_[following[b], b])
    groups = (np.cumsum(roots == np.arange(here.size)) - 1)[roots]
    # Each face counts by its angle at the corner (Thürmer and Wüthrich, 1998).
    sums = [np.bincount(groups, (angles * axis[:, None]).ravel()) for axis in faces.T]
    return unit(np.column_stack(sums)), groups


def _blocks(count: int) -> list[slice]:
    return [slice(start, start + _BLOCK) for start in range(0, count, _BLOCK)]


def _components(count: int, a: Any, b: Any) -> Any:
    """The least index that each is linked to, by hooking and jumping (Shiloach and Vishkin)."""
    roots = np.arange(count, dtype=a.dtype)
    while len(a):
        np.minimum.at(roots, np.maximum(a, b), np.minimum(a, b))
        while not np.array_equal(further := roots[roots], roots):
            roots = further
        are_apart = roots[a] != roots[b]
        a, b = roots[a[are_apart]], roots[b[are_apart]]
    return roots


def distinct_rows(rows: Any) -> tuple[Ints, Ints]:
    """Where each different row first is, in order, and which of those each row equals.

    The rows are of 64-bit numbers. It hashes them, since a sort would not take linear time. The
    first row in each slot settles all that equal it, and the others are hashed again.
    """
    columns = [column.view(np.uint64) for column in rows.T]
    unsettled, equal = (np.arange(len(rows), dtype=np.int32) for _ in range(2))
    multiplier = _GOLDEN
    while count := len(unsettled):
        hashes = np.zeros(count, np.uint64)
        for column in columns:
            hashes ^= column
            hashes ^= hashes >> 32
            hashes *= multiplier
        hashes >>= 64 - count.bit_length()
        slots, table = hashes.view(np.int64), np.full(1 << count.bit_length(), count, np.int32)
        np.minimum.at(table, slots, np.arange(count, dtype=np.int32))
        first = table[slots]
        equal[unsettled] = unsettled[first]
        differs = np.logical_or.reduce([column != column[first] for column in columns])
        unsettled, columns = unsettled[differs], [column[differs] for column in columns]
        multiplier = multiplier * _GOLDEN % 2**64
    is_first = equal == np.arange(len(rows))
    return np.flatnonzero(is_first), (np.cumsum(is_first) - 1)[equal]
