"""A thin lens spreads each point evenly over a disc."""

import math

import numpy as np
import pytest
from post_studio import Studio, light_of

NO_TAA = {"taa": False}
POINT = "p.x / 2 == 32 && p.y / 2 == 135"


@pytest.fixture
def studio(window):
    """At 540 lines, a blur's radius is half of `depth_of_field`."""
    return Studio((128, 540))


@pytest.mark.parametrize("distance", ["190.0", f"{POINT} ? 0.2 : 1.0"], ids=["far", "near"])
def test_a_point_out_of_focus_is_a_flat_disc_with_all_of_its_light(studio, distance):
    y, x = np.indices((540, 128))
    for radius, level in (12, 0.5), (24, 0.02), (45, 0.02):
        area = math.pi * radius**2
        point = studio.painter(f"{POINT} ? {level * area / 4} : 0.0", distance)
        light = light_of(studio.shoot(point, begin=NO_TAA, depth_of_field=2 * radius, focus=1))
        reach = np.hypot(x - 64.5, y - 268.5) / radius
        assert light.sum() == pytest.approx(level * area, rel=0.03)
        assert light[reach < 0.55] == pytest.approx(level, rel=0.06)
        assert (light[reach < 0.8].min() > level / 2, light[reach > 1.15].max() < level / 2) == (
            1,
            1,
        )


def test_a_slanting_edge_in_focus_has_no_steps_and_no_halo(studio):
    inside = "float(p.x) < 40.0 + 0.1 * float(p.y)"
    edge = studio.painter(f"{inside} ? 0.9 : 0.02", f"{inside} ? 5.0 : 150.0")
    sharp = studio.shoot(edge, begin=NO_TAA)
    assert abs(studio.shoot(edge, begin=NO_TAA, depth_of_field=40) - sharp).max() <= 1


def test_an_edge_that_is_just_out_of_focus_has_no_steps(studio):
    inside = "float(p.x) < 40.0 + 0.1 * float(p.y)"
    edge = studio.painter(f"{inside} ? 0.9 : 0.0", f"{inside} ? 6.5 : 150.0")
    rows = light_of(studio.shoot(edge, begin=NO_TAA, depth_of_field=40)).sum(axis=1)[::-1] / 0.9
    assert (rows - 0.1 * np.arange(540))[20:-20].std() < 0.29, "the scene's own stairs have that"


def test_a_blurred_foreground_covers_what_is_sharp_by_a_discs_segment(studio):
    edge = studio.painter("p.x < 64 ? 0.0 : 0.5", "p.x < 64 ? 5.0 : 1.0")
    row = light_of(studio.shoot(edge, begin=NO_TAA, depth_of_field=48))[200]
    chord = np.clip((63.5 - np.arange(128)) / 24, -1, 1)
    segment = (np.arccos(chord) - chord * np.sqrt(1 - chord**2)) / math.pi
    assert row == pytest.approx(0.5 * segment, abs=0.01)
