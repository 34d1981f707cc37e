import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import microcosm64 as mc
from microcosm64 import ease
from microcosm64.math.scalars import smootherstep

POINTS = st.lists(st.tuples(*[st.floats(-9, 9)] * 3), min_size=2, max_size=6)


def test_the_scalar_helpers():
    assert [mc.sign(-2), mc.sign(0), mc.clamp(3), mc.clamp(-3, -1, 1), mc.fract(-0.25)] == [
        -1,
        0,
        1,
        -1,
        0.75,
    ]
    assert [mc.lerp(2, 4, 0.25), mc.remap(5, 0, 10, 2, 0), smootherstep(0.5)] == [2.5, 1, 0.5]
    assert [mc.smoothstep(0, 4, 1), mc.smoothstep(4, 0, 3), mc.smoothstep(1, 1, 1)] == [
        0.15625,
        0.15625,
        1,
    ]


@pytest.mark.parametrize(
    ("name", "at_a_quarter"),
    [
        ("linear", 0.25),
        ("in_quad", 0.0625),
        ("out_quad", 0.4375),
        ("in_out_quad", 0.125),
        ("in_cubic", 0.015625),
        ("out_cubic", 0.578125),
        ("in_out_cubic", 0.0625),
        ("in_out_sine", 0.146447),
        ("out_back", 0.817410),
        ("out_elastic", 0.911612),
        ("out_bounce", 0.472656),
    ],
)
def test_an_ease_has_penners_value_clamps_and_never_jumps(name, at_a_quarter):
    curve = getattr(ease, name)
    assert [curve(t) for t in (-1, 0, 0.25, 1, 2)] == approx([0, 0, at_a_quarter, 1, 1], abs=1e-6)
    assert abs(np.diff([curve(t / 2000) for t in range(2001)])).max() < 0.01


@given(POINTS, st.booleans())
def test_a_spline_passes_through_its_points_with_no_corner(points, loop):
    path, pieces = mc.Spline(points, loop=loop), len(points) - (not loop)
    for index, point in enumerate(points):
        assert path.at(index / pieces) == approx(point, abs=1e-9)
    for u in (index / pieces for index in range(not loop, pieces)):
        bend = path.at(u + 1e-6) + path.at(u - 1e-6) - 2 * path.at(u)
        assert bend.length() < 1e-7
    assert path.at(2) == approx(points[0 if loop else -1])


def test_single_segments():
    points = (0, 0, 0), (1, 2, 0), (2, 2, 0), (3, 0, 0)
    assert mc.bezier(*points, 0.5) == (1.5, 1.5, 0)
    assert mc.catmull_rom(*points, 0.5) == (1.5, 2.25, 0)


def test_a_track_holds_eases_and_jumps():
    track = mc.Track([(1, 10), (3, 20, ease.in_quad), (3, 50), (4, 0)])
    assert [track.at(t) for t in (9, 0, 2, 3, 3.5)] == [0, 10, 12.5, 50, 25]
    assert mc.Track([(0, (0, 0, 0)), (1, (2, 4, 6))]).at(0.5).z == 3
    turn = mc.Track([(0, mc.Quat()), (1, mc.Quat.axis_angle((0, 0, 1), 2))])
    assert turn.at(0.25) == approx(mc.Quat.axis_angle((0, 0, 1), 0.5))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ([], "number of keys"),
        ([(2, 0), (1, 0)], "in order"),
        ([(math.nan, 0)], "times"),
        ([(0, 1), (1, (1, 2))], "one kind"),
    ],
)
def test_bad_keys_are_refused(keys, message):
    with pytest.raises(mc.ArgumentError, match=message):
        mc.Track(keys)


def test_beats_and_windows():
    assert [mc.beats(3, 120), mc.beat_pulse(1.5, 120), mc.beat_pulse(1.75, 120, 2)] == [6, 1, 0.25]
    assert [(mc.during(t, 2, 4), mc.phase(t, 2, 4)) for t in (1, 2, 3, 6)] == [
        (False, 0),
        (True, 0),
        (True, 0.25),
        (False, 1),
    ]
