"""Lathes, sweeps, smoothing, trees and scattering."""

import math

import numpy as np
import pytest
from meshes import assert_is_closed, parts, volume
from pytest import approx
from scipy.spatial import KDTree

import microcosm64 as mc
from microcosm64 import mesh

SEEDS = range(8)
SQUARE = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
RING = mc.Spline(
    [(2 * math.sin(t), 0, 2 * math.cos(t)) for t in np.arange(24) * math.tau / 24], loop=True
)


def facing(shape):
    """The least cosine between a triangle's own normal and those of its corners."""
    positions, normals, triangles = parts(shape)
    a, b, c = positions[triangles].transpose(1, 0, 2)
    own = np.cross(b - a, c - a)
    return (np.einsum("ij,ikj->ik", own, normals[triangles]).T / np.linalg.norm(own, axis=1)).min()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_lathe_is_closed_and_holds_what_its_frustums_do(seed):
    random = np.random.default_rng(seed)
    radii, heights = np.r_[0, random.uniform(0.2, 2, 6), 0], np.cumsum(random.uniform(0.1, 1, 8))
    profile, sides = np.c_[radii, heights], int(random.integers(8, 40))
    shape, a, b = mesh.lathe(profile, sides), radii[:-1], radii[1:]
    assert_is_closed(shape)
    assert_is_closed(mesh.lathe(profile, sides, steps=5))
    unit_area = sides / 2 * math.sin(math.tau / sides)
    assert volume(shape) == approx(unit_area / 3 * (a * a + a * b + b * b) @ np.diff(heights))
    assert facing(shape) > 0.7


def test_a_lathes_spline_is_smooth_but_where_a_point_is_given_twice():
    dome = [
        (0, 0),
        (1, 0),
        (1, 0),
        *((math.cos(t), math.sin(t)) for t in np.arange(1, 6) / 4),
        (0, 1),
    ]
    positions, normals, _ = parts(shape := mesh.lathe(dome, steps=6))
    assert volume(shape) == approx(math.tau / 3, rel=0.01)
    is_base = normals[:, 1] == -1
    assert (positions[is_base, 1] == 0).all()
    assert normals[~is_base] == approx(positions[~is_base], abs=0.21)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_sweep_is_closed_and_holds_its_section_times_its_length(seed):
    random = np.random.default_rng(seed)
    points = np.add(RING.points[::4], random.uniform(-0.7, 0.7, (6, 3)))
    path, twist = mc.Spline(points, loop=seed % 2), random.uniform(-4, 4)
    profile = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)][:: (-1) ** (seed // 2)]
    shape = mesh.sweep(path, 0.02, profile=np.subtract(profile, 5 / 6), segments=400, twist=twist)
    assert_is_closed(shape)
    length = np.linalg.norm(np.diff([path.at(n / 400) for n in range(401)], axis=0), axis=1).sum()
    assert volume(shape) == approx(3 * 0.02**2 * length, rel=0.02)
    assert facing(shape) > 0.5


def test_a_sweep_gives_a_torus_and_a_cone_with_their_normals():
    assert volume(mesh.sweep(RING, 0.5, sides=64)) == approx(math.pi**2, rel=0.01)
    for radius in (1, 0), lambda share: 1 - share:
        cone = mesh.sweep([(0, 0, 0), (0, 1, 0)], radius, sides=64, segments=2)
        assert_is_closed(cone)
        assert volume(cone) == approx(math.pi / 3, rel=0.01)
        assert set(parts(cone)[1][:, 1].round(4)) == {-1, 0.7071}


def test_a_profile_starts_upright_and_turns_only_by_its_twist():
    def ends(**options):
        bar = mesh.sweep([(0, 0, 0), (5, 0, 0)], 1, profile=np.multiply(SQUARE, (1, 3)), **options)
        positions = parts(bar)[0]
        return [abs(positions[positions[:, 0] == x, 1]).max() for x in (0, 5)]

    assert ends() == approx([3, 3])
    assert ends(twist=math.pi / 2, caps=False) == approx([3, 1])


@pytest.mark.parametrize(
    "make", [mesh.box, mesh.cone, mesh.torus, lambda: mesh.rounded_box(1, 0.3, 1)]
)
def test_smoothing_keeps_a_mesh_closed_and_its_uv_as_they_were(make):
    shape = make().smooth(2)
    assert_is_closed(shape)
    assert 0.2 * volume(make()) < volume(shape) < volume(make())
    assert shape.vertices[6::8] == make().subdivide(2).vertices[6::8]


def test_smoothing_has_loops_weights():
    # Each corner of an octahedron has four neighbours, which sum to nothing and weigh 31/256 each.
    octahedron = mesh.lathe([(0, -1), (1, 0), (0, 1)], 4).smooth(1)
    positions, _, triangles = parts(octahedron)
    radii = np.linalg.norm(positions[triangles], axis=2)
    assert np.unique(radii.round(5)) == approx([1 - 4 * 31 / 256, 3 / 8 * 2**0.5], abs=1e-5)
    assert facing(mesh.box().smooth(4)) > 0.97


def test_an_open_edge_is_smoothed_by_itself():
    positions = parts(mesh.cylinder(1, 2, 4, caps=False).smooth(1))[0]
    rim = positions[abs(positions[:, 1]) > 0.5]
    assert (abs(rim[:, 1]) == 1).all()
    assert np.unique(np.hypot(rim[:, 0], rim[:, 2]).round(4)) == approx([0.7071, 0.75])


@pytest.mark.parametrize("seed", range(3))
def test_each_branch_starts_in_its_parent_and_each_leaf_on_a_twig(seed):
    wood, leaves = mesh.tree(4, (5, 3), seed=seed, leaves=6, gnarl=1, taper=0.8)
    positions, _, triangles = parts(wood)
    # A branch starts wherever v does. Its rings' centres, filled in, are its axis.
    vertices = np.reshape(wood.vertices, (-1, 8))
    rings = np.split(vertices, np.flatnonzero(vertices[:, 6] == 0)[1:])
    axes = []
    for ring in rings:
        axes += [[]] * int(ring[0, 7] == 0)
        axes[-1].append(ring[:-1, :3].mean(axis=0))
    lines = [np.linspace(axis[:-1], axis[1:], 100).reshape(-1, 3) for axis in axes]
    assert len(axes) == 1 + 5 + 15
    for index in range(1, len(axes)):
        assert KDTree(np.vstack(lines[:index])).query(axes[index][0])[0] < 0.003
    stalks = parts(leaves)[0][::6]
    twigs = [line for index, line in enumerate(lines[1:]) if index % 4]
    assert len(stalks) == 15 * 6
    assert KDTree(np.vstack(twigs)).query(stalks)[0].max() < 0.003
    assert parts(leaves)[1][:, 1].mean() > 0.3
    assert min(facing(leaves), volume(wood)) > 0
    assert 4 < positions[triangles][..., 1].max() < 6


def test_a_tree_follows_from_its_seed_and_takes_a_leaf_of_ones_own():
    one, same, other = (mesh.tree(branches=(3,), seed=seed, leaf=mesh.box()) for seed in (1, 1, 2))
    assert [m.vertices for m in one] == [m.vertices for m in same] != [m.vertices for m in other]
    assert_is_closed(one[1])
    assert volume(one[1]) == approx(30 * (4 / 22) ** 3, rel=0.3)


def matrices(instances):
    return np.frombuffer(instances, "f").reshape(-1, 5, 4)[:, :4, :3]


def test_scattering_is_even_by_area_and_stands_on_the_surface():
    instances = mc.scatter(mesh.box((1, 2, 4)), 7000, size=(0.5, 2))
    right, up, out, places = matrices(instances).transpose(1, 0, 2)
    faces = np.isclose(abs(places), (1, 2, 4), atol=1e-6)
    assert faces.sum(axis=0) == approx([4000, 2000, 1000], rel=0.08)
    assert (places[faces[:, 0], 2] ** 2).mean() == approx(16 / 3, rel=0.05)
    sizes = np.linalg.norm(up, axis=1, keepdims=True)
    assert (sizes.min(), sizes.max()) == approx((0.5, 2), abs=0.01)
    assert up / sizes == approx(faces * np.sign(places), abs=1e-5)
    assert np.cross(right, up) / sizes == approx(out, abs=1e-5)
    assert abs(right[faces[:, 0]].mean(axis=0)).max() < 0.06
    assert list(instances[0].color) == [1, 1, 1, 0]


@pytest.mark.parametrize("seed", range(3))
def test_scattering_keeps_its_spacing_and_follows_a_density(seed):
    ball = mesh.icosphere(1, 2)
    spaced = matrices(mc.scatter(ball, 1000, seed=seed, spacing=0.2, upright=1))
    assert 170 < len(spaced) < 260  # random packing jams at about 215
    assert KDTree(spaced[:, 3]).query(spaced[:, 3], 2)[0][:, 1].min() > 0.19999
    assert (spaced[:, 1] == (0, 1, 0)).all()
    heights = matrices(mc.scatter(ball, 1000, seed=seed, density=lambda p, n: p.y))[:, 3, 1]
    assert (len(heights), heights.min() > 0, heights.mean()) == (
        1000,
        True,
        approx(2 / 3, abs=0.04),
    )
    assert len(mc.scatter(ball, 5, density=lambda p, n: 0)) == len(mc.scatter(ball, 0)) == 0


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: mesh.lathe([(1, 1), (1, 1)]), "different points"),
        (lambda: mesh.lathe([(-1, 0), (1, 1)]), "each radius"),
        (lambda: mesh.lathe([(1, 0, 0), (1, 1, 0)]), "2 finite numbers"),
        (lambda: mesh.lathe(SQUARE[1:3], 10**7), "may have"),
        (lambda: mesh.sweep([(1, 1, 1), (1, 1, 1)]), "two points that differ"),
        (lambda: mesh.sweep(RING, -1), "radius"),
        (lambda: mesh.sweep(RING, ()), "radius"),
        (lambda: mesh.sweep(RING, profile=[(0, 0), (1, 1)]), "some area"),
        (lambda: mesh.sweep(RING, segments=10**7), "may have"),
        (lambda: mesh.box().smooth(12), "may have"),
        (lambda: mesh.tree(branches=(99, 99, 99)), "twigs"),
        (lambda: mesh.tree(branches=3), "branches must be a list"),
        (lambda: mesh.tree(branches=(99, 99), leaves=999), "may have"),
        (lambda: mc.scatter(mc.Mesh(), 1), "no area"),
        (lambda: mc.scatter(mesh.box(), 1, size=2), "least and the greatest"),
        (lambda: mc.scatter(mesh.box(), 1, density=0.5), "density must be"),
    ],
)
def test_bad_arguments_are_refused(make, message):
    with pytest.raises(mc.ArgumentError, match=message):
        make()
