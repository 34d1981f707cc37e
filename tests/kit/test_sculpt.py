from collections import Counter
from math import pi

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64 import sculpt
from microcosm64.demos.hello_world.jungle.animals import macaw
from microcosm64.demos.hello_world.sea.animals import crab, fish
from microcosm64.tools import snapshot


def read(mesh):
    triangles = np.array(mesh.blocks[1]["indices"]).reshape(-1, 3)[: mesh.triangle_count]
    return np.array(mesh.blocks[0]["vertices"]).reshape(-1, 8)[: triangles.max() + 1], triangles


def is_closed(triangles):
    edges = Counter((a, b) for x, y, z in triangles.tolist() for a, b in ((x, y), (y, z), (z, x)))
    return all(edges[b, a] == count for (a, b), count in edges.items())


def volume(vertices, triangles):
    return np.linalg.det(vertices[triangles][..., :3]).sum() / 6


def ball(x, y=0, **options):
    return sculpt.ellipsoid((x, y, 0), (1, 1, 1), **{"blend": 0} | options)


@pytest.mark.parametrize(
    ("parts", "wanted"),
    [
        ([ball(0)], 4 / 3 * pi),
        ([ball(0.5)], 9 / 4 * pi),  # with its mirror image: two balls, less their lens
        ([ball(0), ball(0, 1, blend=-1e-6)], 11 / 12 * pi),
        ([sculpt.ellipsoid((0, 2, 1), (0.5, 1, 2))], 4 / 3 * pi),
        ([sculpt.cone((0, 0, -1), 0.5, (0, 0, 1), 0.5)], 2 / 3 * pi),
    ],
    ids=["ball", "union", "carved", "ellipsoid", "capsule"],
)
def test_it_is_closed_faces_outwards_and_has_its_volume(window, parts, wanted):
    vertices, triangles = read(sculpt.mesh(0.05, *parts))
    assert is_closed(triangles)
    assert volume(vertices, triangles) == pytest.approx(wanted, rel=0.01)


def test_a_balls_normals_point_away_from_its_centre(window):
    vertices, _ = read(sculpt.mesh(0.1, ball(3), mirrored=False))
    assert abs(vertices[:, :3] - (3, 0, 0) - vertices[:, 3:6]).max() < 0.02


def test_each_vertex_knows_its_two_bones(window):
    vertices, _ = read(sculpt.mesh(0.1, ball(0, -0.6, bone=3), ball(0, 0.6, bone=20, blend=0.3)))
    y, bones, share = vertices[:, 1], vertices[:, 6], vertices[:, 7]
    assert set(bones[y < -0.01]) == {3 + 32 * 20}
    assert set(bones[y > 0.01]) == {20 + 32 * 3}
    assert share[abs(y) < 0.06].min() > 0.4
    assert share[abs(y) > 1].max() == 0


@pytest.mark.parametrize("animal", [crab, fish, macaw])
def test_an_animal_with_fins_or_legs_is_closed_and_the_same_each_time(window, animal):
    (vertices, triangles), again = read(animal()), read(animal())
    assert is_closed(triangles)
    assert np.array_equal(vertices, again[0])
    assert np.array_equal(triangles, again[1])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((0.1,), "parts"),
        ((0, ball(0)), "cell"),
        ((1e-3, ball(0)), "larger cell"),
        ((0.1, ball(0, bone=32)), "bone"),
    ],
)
def test_bad_input_is_named(window, arguments, message):
    with pytest.raises(mc.ArgumentError, match=message):
        sculpt.mesh(*arguments)


def test_a_turntable_shows_a_fish_wider_from_the_side():
    front, side = (np.asarray(snapshot(mc.turntable(fish), at, size=(64, 36))) for at in (0, 2))
    widths = [(each[..., 0] > each[..., 2] + 20.0).any(axis=0).sum() for each in (front, side)]
    assert widths[1] > 2.5 * widths[0] > 0
