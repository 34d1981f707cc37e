import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from scipy.spatial.transform import Rotation, Slerp

import microcosm64 as mc
from microcosm64 import Mat4, Quat, Vec3

NUMBERS = st.floats(-10, 10)
VECTORS = st.builds(Vec3, NUMBERS, NUMBERS, NUMBERS)
ROTATIONS = st.builds(Quat.euler, NUMBERS, NUMBERS, NUMBERS)
MATRICES = st.lists(st.integers(-9, 9), min_size=16, max_size=16).map(Mat4)


def near(value):
    return approx(np.asarray(value, float).ravel().tolist(), abs=1e-6)


def rows(matrix):
    return np.reshape(matrix, (4, 4)).T


@given(VECTORS, VECTORS, NUMBERS)
def test_vectors_do_as_numpy_does(a, b, s):
    x, y = np.array(a), np.array(b)
    ours = (
        a + b,
        tuple(a) - b,
        s * a,
        a * b,
        -a / 2,
        abs(a),
        a.cross(b),
        a.lerp(b, s),
        a.min(b),
        a.clamp(-1, 2),
    )
    theirs = (
        x + y,
        x - y,
        s * x,
        x * y,
        -x / 2,
        abs(x),
        np.cross(x, y),
        x + (y - x) * s,
        np.minimum(x, y),
        x.clip(-1, 2),
    )
    assert [*sum(map(tuple, ours), ())] == near(theirs)
    assert {type(each) for each in ours} == {Vec3}
    assert [a.dot(b), a.length(), a.distance(b)] == near(
        [x @ y, np.linalg.norm(x), np.linalg.norm(x - y)]
    )


def test_the_edges_of_vectors():
    assert (Vec3().normalized(), mc.Vec2(3, 4).normalized()) == ((0, 0, 0), approx((0.6, 0.8)))
    assert Vec3(1, -1, 0).reflect((0, 1, 0)) == (1, 1, 0)
    assert (repr(mc.Vec4(1, 2)), mc.Vec4(w=5).w) == ("Vec4(x=1, y=2, z=0.0, w=0.0)", 5)
    with pytest.raises(mc.ArgumentError, match="differ in length"):
        Vec3() + mc.Vec2()


@given(VECTORS, ROTATIONS, VECTORS)
def test_quaternions_do_as_scipy_does(angles, other, point):
    ours, theirs = Quat.euler(*angles), Rotation.from_euler("xyz", angles)
    assert list(ours.rotate(point)) == near(theirs.apply(point))
    assert list((ours @ other).rotate(point)) == near(theirs.apply(other.rotate(point)))
    assume(abs(np.dot(ours, other)) > 1e-3)  # half a turn has two shortest ways
    between = Slerp([0, 1], Rotation.from_quat([ours, other]))(0.3)
    assert list(ours.slerp(other, 0.3).rotate(point)) == near(between.apply(point))


@given(MATRICES, MATRICES)
def test_matrices_do_as_numpy_does(a, b):
    assert list(a @ b) == near((rows(a) @ rows(b)).T)
    assert list(a @ mc.Vec4(*b[:4])) == near(rows(a) @ b[:4])
    is_singular = abs(np.linalg.det(rows(a))) < 0.5
    assert list(a.inverse()) == near(np.eye(4) if is_singular else np.linalg.inv(rows(a)).T)


@given(VECTORS, ROTATIONS, VECTORS, VECTORS)
def test_trs_scales_then_rotates_then_translates(offset, rotation, scale, point):
    matrix = Mat4.trs(offset, rotation, scale)
    assert list(matrix.point(point)) == near(rotation.rotate(point * scale) + offset)
    assert list(matrix.direction(point)) == near(rotation.rotate(point * scale))


def test_views_and_projections_follow_opengl():
    assert list(Mat4.look_at((5, 1, 0), (0, 1, 0)).point((0, 2, -3))) == near([3, 1, -5])
    lens = Mat4.perspective(math.pi / 2, 2, 1, 9)
    assert [*lens.point((2, 1, -1)), *lens.point((0, -9, -9))] == near([1, 1, -1, 0, -1, 1])
    box = Mat4.orthographic(1, 3, 4, 8, 2, 6)
    assert [*box.point((1, 4, -2)), *box.point((3, 8, -6))] == near([-1] * 3 + [1] * 3)


@given(VECTORS, st.floats(0, 2))
def test_a_frustum_sees_exactly_the_points_in_view_and_never_misses_a_sphere(point, radius):
    camera = mc.Camera(far=12)
    matrix = camera.projection(1.5) @ camera.view()
    *clip, w = matrix @ mc.Vec4(*point, 1)
    margin, frustum = w - max(map(abs, clip)), mc.Frustum(matrix)
    assume(abs(margin) > 1e-6)
    assert frustum.sees(point) == (margin > 0)
    assert margin < 0 or frustum.sees(point + Vec3(0.6, 0, 0.8) * radius, radius)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"position": (0, math.nan, 0)}, "position must be 3 finite"),
        ({"target": (0, 1.5, 6)}, "target is at its position"),
        ({"position": (0, 5, 0)}, "up is zero, or along"),
        ({"fov_y": 55}, "fov_y .in radians"),
        ({"near": 0}, "near"),
        ({"far": 0.01}, "far"),
    ],
)
def test_a_degenerate_camera_is_refused(options, message):
    with pytest.raises(mc.ArgumentError, match=message):
        mc.Camera(**options)


@given(ROTATIONS, ROTATIONS, st.sampled_from([None, 2, -3]))
def test_the_turn_between_two_directions_is_the_least(one, other, in_line):
    start = one.rotate((1, 0, 0))
    end = start * in_line if in_line else other.rotate((0, 5, 0))
    turn = Quat.between(start, end)
    assert turn.rotate(start) == approx(end.normalized(), abs=1e-6)
    assert 2 * turn.w**2 - 1 == approx(start.dot(end.normalized()), abs=1e-6)
    with pytest.raises(ValueError, match="a length"):
        Quat.between(start, (0, 0, 0))
