import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from meshes import parts, volume
from pytest import approx
from scipy.spatial import KDTree

import microcosm64 as mc
from microcosm64 import mesh

SIZES, STEPS = st.floats(0.3, 3), st.integers(-1, 9)
CLOSED = st.one_of(
    st.builds(mesh.box, st.tuples(SIZES, SIZES, SIZES)),
    st.builds(
        mesh.rounded_box, st.tuples(SIZES, SIZES, SIZES), st.floats(0.1, 0.9), st.integers(0, 3)
    ),
    st.builds(mesh.uv_sphere, SIZES, STEPS, STEPS),
    st.builds(mesh.icosphere, SIZES, st.integers(-1, 2)),
    st.builds(mesh.torus, st.floats(1, 3), st.floats(0.1, 0.9), st.integers(5, 9), STEPS),
    st.builds(mesh.cylinder, SIZES, SIZES, STEPS),
    st.builds(mesh.cone, SIZES, SIZES, STEPS),
    st.builds(
        mesh.torus_knot,
        st.just(1),
        st.floats(0.05, 0.12),
        st.just(2),
        st.sampled_from([3, -3, 5]),
        st.integers(60, 80),
        STEPS,
    ),
)


def assert_is_sound(shape):
    positions, normals, triangles = parts(shape)
    # Seams and hard edges have a vertex for each side, so join those that are at one place.
    welded = np.array([min(same) for same in KDTree(positions).query_ball_point(positions, 1e-5)])[
        triangles
    ]
    edges = Counter(
        (a, b) for triangle in welded for a, b in zip(triangle, np.roll(triangle, -1), strict=True)
    )
    assert all(count == 1 and edges[b, a] == 1 and a != b for (a, b), count in edges.items()), (
        "watertight"
    )
    assert volume(shape) > 0
    assert np.linalg.norm(normals, axis=1) == approx(1, abs=1e-5)
    a, b, c = positions[triangles].transpose(1, 0, 2)
    assert (np.einsum("ij,ij->i", np.cross(b - a, c - a), normals[triangles].sum(axis=1)) > 0).all()


@given(CLOSED)
def test_closed_shapes_are_watertight_wind_outwards_and_have_unit_normals(shape):
    assert_is_sound(shape)


@given(CLOSED, st.tuples(*[st.sampled_from([-2, 0.7, 1])] * 3))
def test_they_stay_so_when_split_stretched_or_mirrored(shape, scale):
    before, triangles = volume(shape), shape.triangle_count
    shape.subdivide().scale(scale)
    assert (shape.triangle_count, volume(shape)) == (
        4 * triangles,
        approx(before * abs(math.prod(scale)), rel=1e-4),
    )
    assert np.linalg.norm(parts(shape)[1], axis=1) == approx(1, abs=1e-5)


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda: mesh.box((1, 2, 3)), 48),
        (lambda: mesh.rounded_box(1, 0.5, 8), 1 + 3 + 0.75 * math.pi + math.pi / 6),
        (lambda: mesh.rounded_box(1, 7, 8), 4 / 3 * math.pi),
        (lambda: mesh.uv_sphere(2), 32 / 3 * math.pi),
        (lambda: mesh.icosphere(2, 4), 32 / 3 * math.pi),
        (lambda: mesh.torus(2, 0.5), math.pi**2),
        (lambda: mesh.cylinder(1, 3), 3 * math.pi),
        (lambda: mesh.cone(1, 3), math.pi),
        (lambda: mesh.box().subdivide(4).spherify(2), 32 / 3 * math.pi),
    ],
)
def test_volumes(make, expected):
    assert volume(make()) == approx(expected, rel=0.015)


def test_an_icosphere_is_welded_and_stays_sound_when_displaced():
    shape = mesh.icosphere(1, 3).displace(0.2, 1.5, seed=4)
    radii = np.linalg.norm(parts(shape)[0], axis=1)
    assert (shape.vertex_count, shape.radius()) == (642, approx(radii.max()))
    assert 0.8 < radii.min() < 0.95 < 1.05 < radii.max() < 1.2
    assert_is_sound(shape)


def test_a_stretch_keeps_normals_square_to_the_surface():
    positions, normals, _ = parts(mesh.icosphere(1, 1).scale((1, 3, 0.5)))
    gradient = positions / np.square([1, 3, 0.5])
    assert normals == approx(gradient / np.linalg.norm(gradient, axis=1, keepdims=True), abs=1e-5)


def test_a_plane_faces_up_and_terrain_follows_its_height():
    positions, normals, triangles = parts(mesh.plane(4, 3))
    assert (len(triangles), abs(positions).max(axis=0).tolist()) == (18, [2, 0, 2])
    assert (normals == (0, 1, 0)).all()
    positions, normals, _ = parts(mesh.terrain(10, 8, 2, seed=3))
    assert positions[:, 1] == approx(
        [2 * mesh.terrain_height(x / 10 + 0.5, z / 10 + 0.5, 3) for x, _, z in positions], abs=1e-5
    )
    assert 0 < normals[:, 1].min() < 0.99


def test_pushing_stitching_and_appending():
    strip = mc.Mesh()
    assert [strip.push_vertex((x, y, 0), uv=(x, y)) for y in (0, 1) for x in (0, 1)] == [0, 1, 2, 3]
    strip.grid(0, 1, 1).recompute_normals()
    assert list(strip.indices) == [0, 1, 2, 1, 3, 2]
    strip.append(strip, mc.Mat4.trs((0, 0, 5), mc.Quat.axis_angle((0, 1, 0), math.pi / 2)))
    assert list(strip.indices[6:]) == [4, 5, 6, 5, 7, 6]
    assert list(strip.vertices[-8:]) == approx([0, 1, 4, 1, 0, 0, 1, 1], abs=1e-6)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: mesh.icosphere(1, 11), "may have 16,777,216 vertices"),
        (lambda: mesh.plane(1, 10**5), "may have"),
        (lambda: mesh.uv_sphere(1, 10**5, 10**5), "may have"),
        (lambda: mesh.torus_knot(segments=10**9), "may have"),
        (lambda: mesh.cone(radius=math.nan), "radius"),
        (lambda: mesh.box((1, 0, 1)), "half_size"),
        (lambda: mesh.box().push_triangle(0, 1, 24), "index must be"),
        (lambda: mesh.box().grid(20, 2, 2), "base"),
    ],
)
def test_bad_arguments_are_refused(make, message):
    with pytest.raises(mc.ArgumentError, match=message):
        make()


@pytest.mark.parametrize(
    "form", [np.array, np.asfortranarray, np.ravel, np.ndarray.tolist, lambda a: a.ravel().tolist()]
)
def test_from_arrays_takes_rows_or_flat_numbers(form):
    ball = mesh.icosphere(1, 1)
    positions, normals, triangles = parts(ball)
    uvs = positions[:, :2]
    made = mc.Mesh.from_arrays(form(positions), form(triangles), form(normals * 3), form(uvs))
    assert made.indices == ball.indices
    assert np.reshape(made.vertices, (-1, 8)) == approx(np.c_[positions, normals, uvs], abs=1e-6)
    assert parts(mc.Mesh.from_arrays(form(positions), form(triangles)))[1] == approx(
        normals, abs=0.03
    )
    assert_is_sound(mc.Mesh.from_arrays(form(positions[triangles].reshape(-1, 3))))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((np.zeros((3, 2)),), "positions must be rows of 3"),
        (([(0, 0, 0), (1, 1)],), "positions must be rows of 3"),
        ((None,), "positions must be rows of 3"),
        ((["a", "b", "c"],), "positions must be rows of 3"),
        ((np.full((3, 3), np.nan),), "finite"),
        ((np.eye(3), [0, 1, 3]), "index must be"),
        ((np.eye(3), [0, 1, -1]), "whole numbers from 0"),
        ((np.eye(3), np.array([0, 1, 2**32])), "far too large"),
        ((np.eye(3), np.array([0.0, 1, 2])), "whole numbers"),
        ((np.eye(3), None, np.zeros((2, 3))), "the number of normals"),
    ],
)
def test_from_arrays_refuses_what_is_no_mesh(arguments, message):
    with pytest.raises(mc.ArgumentError, match=message):
        mc.Mesh.from_arrays(*arguments)
