from collections import Counter
from math import pi

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64 import sculpt
from microcosm64.demos.hello_world.jungle.animals import macaw
from microcosm64.demos.hello_world.sea.animals import crab, whale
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


@pytest.mark.parametrize("animal", [crab, whale, macaw])
def test_an_animal_with_fins_or_legs_is_closed_and_the_same_each_time(window, animal):
    (vertices, triangles), again = read(animal()), read(animal())
    assert is_closed(triangles)
    assert np.array_equal(vertices, again[0])
    assert np.array_equal(triangles, again[1])


def test_many_blends_that_swell_past_the_grid_still_give_a_closed_mesh(window):
    vertices, triangles = read(sculpt.mesh(0.05, *[ball(0, blend=1.0)] * 12))
    assert is_closed(triangles)
    assert abs(vertices[:, :3]).max() == pytest.approx(1.6, abs=0.05)


@pytest.mark.parametrize("radii", [(2, 0.2, 2), (0.2, 3, 0.2), (3, 0.2, 0.2)])
def test_a_disc_and_a_needle_are_whole(window, radii):
    """Their fields are far from true distances, and must not be skipped through."""
    vertices, triangles = read(sculpt.mesh(0.05, sculpt.ellipsoid((0, 2, 1), radii)))
    assert is_closed(triangles)
    assert volume(vertices, triangles) == pytest.approx(4 / 3 * pi * np.prod(radii), rel=0.04)


@pytest.mark.parametrize("seed", range(8))
def test_skipping_points_changes_nothing(window, monkeypatch, seed):
    uniform = np.random.default_rng(seed).uniform
    parts = [
        sculpt.cone(
            *(uniform(-1, 1, 3), uniform(0.2, 0.6), uniform(-1, 1, 3), uniform(0, 0.6)),
            blend=uniform(-0.2 * (n > 1), 0.3),
            squeeze=uniform(0.2, 1.5, 3),
        )
        for n in range(6)
    ]
    vertices, triangles = read(sculpt.mesh(0.05, *parts))
    stretched = sculpt._stretched
    monkeypatch.setattr(sculpt, "_stretched", lambda p: (*stretched(p)[:6], 0, *stretched(p)[7:]))
    with_no_skips = read(sculpt.mesh(0.05, *parts))
    assert is_closed(triangles)
    assert np.array_equal(vertices, with_no_skips[0])
    assert np.array_equal(triangles, with_no_skips[1])


def test_a_compute_program_can_change_a_sculpture(window):
    mesh = sculpt.mesh(0.2, ball(0))
    before = read(mesh)[0]
    code = "layout(local_size_x = 1) in; void main() { vertices[8] += 5.0; }"
    mc.ComputeProgram(mc.Glsl(code), blocks=mesh.blocks).dispatch(1)
    assert np.frombuffer(mesh._vertices.read(), "f4")[8] == pytest.approx(before[1, 0] + 5)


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
    def fish():
        return sculpt.mesh(0.06, sculpt.ellipsoid((0, 0, 0), (0.2, 0.4, 1)))

    front, side = (np.asarray(snapshot(mc.turntable(fish), at, size=(64, 36))) for at in (0, 2))
    widths = [(each[..., 0] > each[..., 2] + 20.0).any(axis=0).sum() for each in (front, side)]
    assert widths[1] > 2.5 * widths[0] > 0
