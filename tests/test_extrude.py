import math
from collections import Counter

import numpy as np
import pytest
from meshes import assert_is_closed, parts, volume
from pytest import approx

import microcosm64 as mc
from microcosm64 import mesh

SQUARE = [(-1, -1), (1, -1), (1, 1), (-1, 1)]


def area(contours):
    return sum(
        np.linalg.det(np.stack([each, np.roll(each, -1, 0)], 1)).sum() / 2 for each in contours
    )


def circle(radius, count=48):
    turns = np.arange(count) * math.tau / count
    return radius * np.stack([np.cos(turns), np.sin(turns)], 1)


def nested_stars(seed):
    """Spiky rings within rings, side by side."""
    random, contours = np.random.default_rng(seed), []
    for column in range(random.integers(1, 4)):
        for level in range(random.integers(1, 5)):
            count = random.integers(8, 40)
            star = circle(0.5**level, count) * random.uniform(0.56, 1, (count, 1))
            contours.append(np.add(star, (2.1 * column, 0))[:: (-1) ** level])
    return contours


def pixel_outlines(seed):
    """Round random cells of a grid, so that many points share an x or a y, or lie in line."""
    cells = np.random.default_rng(seed).random((6, 6)) < 0.6
    # Each is widened, so that none touches another at a corner only.
    filled = {(3 * x + i, 3 * y + j) for x, y in np.argwhere(cells) for i, j in np.ndindex(4, 4)}
    edges = Counter()
    for x, y in filled:
        ring = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
        edges.update(zip(ring, ring[1:] + ring[:1], strict=True))
    following, contours = {a: b for a, b in edges if (b, a) not in edges}, []
    while following:
        contours.append([next(iter(following))])
        while contours[-1][-1] in following:
            contours[-1].append(following.pop(contours[-1][-1]))
    return [np.array(contour) / 10 for contour in contours]


def chequers(seed):
    """Squares that touch at their corners: solid ones, or holes in a plate."""
    cells = np.argwhere(np.random.default_rng(seed).random((5, 5)) < 0.8)
    squares = [np.add(SQUARE, 2 * cell) for cell in cells if cell.sum() % 2]
    return squares if seed % 2 else [np.multiply(SQUARE, 12), *(each[::-1] for each in squares)]


@pytest.mark.parametrize("make", [nested_stars, pixel_outlines, chequers])
@pytest.mark.parametrize("bevel", [0, 0.01, 0.2, 0.5])
def test_any_outlines_give_a_closed_solid_whose_front_never_folds_over(make, bevel):
    for seed in range(15):
        contours = make(seed)
        shape = mesh.extrude(contours, 1.0, bevel=bevel, bevel_segments=1 + seed % 3)
        assert_is_closed(shape)
        positions, _, triangles = parts(shape)
        a, b, c = positions[triangles].transpose(1, 0, 2)
        seen = np.cross(b - a, c - a)[(a + b + c)[:, 2] > 0, 2] / 2
        assert abs(seen).sum() == approx(area(contours), rel=2e-3)
        assert abs(positions[:, 2]).max() == 0.5
        if bevel:
            assert (1 - bevel * 2) * area(contours) < volume(shape) < area(contours) - 1e-5
        else:
            assert volume(shape) == approx(area(contours), rel=1e-4)


def test_a_chamfer_and_a_round_bevel_take_what_they_should():
    chamfered = mesh.extrude([SQUARE], 1, bevel=0.25, bevel_segments=1)
    assert volume(chamfered) == approx(2 + 2 * 0.25 / 3 * (4 + 3 + 2.25))
    ring = mesh.extrude([circle(3, 200), circle(1.98, 200)[::-1]], 1, bevel=0.5, bevel_segments=16)
    assert volume(ring) == approx(math.tau * 2.49 * (math.pi / 4 + 0.02), rel=0.003)


def test_a_bevel_keeps_its_width_past_a_tighter_corner_and_narrows_only_in_a_thin_stroke():
    arc = circle(0.05, 32)
    rounded = [
        np.add(SQUARE[(i + 2) % 4], arc[(8 * i + j) % 32]) for i in range(4) for j in range(9)
    ]
    thin = [(3 + 0.05 * x, y) for x, y in SQUARE]
    positions, _, _ = parts(mesh.extrude([rounded, thin], 1, bevel=0.2))
    face = positions[positions[:, 2] == 0.5]
    assert abs(face[face[:, 0] < 2, :2]) == approx(0.85, abs=1e-5)
    assert 0 < abs(face[face[:, 0] > 2, 0] - 3).max() < 0.01


def test_curves_are_smooth_and_corners_are_sharp():
    positions, normals, _ = parts(mesh.extrude([circle(1)], 1))
    side = normals[:, 2] == 0
    assert normals[side, :2] == approx(positions[side, :2], abs=1e-5)
    assert (abs(parts(mesh.extrude([SQUARE], 1))[1]).max(axis=1) == 1).all()


def test_points_that_add_nothing_change_nothing():
    padded = [(0, -1), (1, -1), (1, -1), (1, 0), (2, 0), (1, 0), (1, 1), (-1, 1), (-1, -1), (0, -1)]
    shape = mesh.extrude([padded, [], [(5, 5), (6, 6), (7, 7)]], 1, bevel=0.1)
    plain = mesh.extrude([SQUARE], 1, bevel=0.1)
    assert (shape.triangle_count, volume(shape)) == (plain.triangle_count, approx(volume(plain)))
    assert mesh.extrude([], 1, bevel=0.1).vertex_count == 0


@pytest.mark.parametrize(
    ("contours", "message"),
    [
        ([SQUARE[::-1]], "counter-clockwise"),
        ([[(0, 0), (1, 1), (1, 0), (0, 1)]], "must not cross"),
        ([[(0, 0), (1, math.nan), (1, 0)]], "2 finite numbers"),
        (SQUARE, "each point of a contour"),
    ],
)
def test_bad_contours_are_refused(contours, message):
    with pytest.raises(mc.ArgumentError, match=message):
        mesh.extrude(contours, 1, bevel=0.1)
