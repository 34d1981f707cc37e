"""What the TAA must keep, what it must hold still, and a frame that has no history."""

import math

import numpy as np
import pytest
from post_studio import SOLID, WRITES_DEPTH, Studio, light_of

import microcosm64 as mc

PIXEL = 10 * math.tan(0.5) / 48
"""In world units, at the origin."""
ADDING = mc.DrawState(blend="add", depth_test=True)


@pytest.fixture
def studio(window):
    return Studio((64, 48))


@pytest.fixture
def glow(studio):
    """Draws a box that has no motion vectors."""
    program = mc.Program(mc.Glsl(SOLID), mc.Glsl("out vec4 c; void main() { c = vec4(0.9); }"))
    box = mc.GpuMesh(mc.mesh.box(1))
    return lambda place, half, state: box.draw(program, state, model=mc.Mat4.trs(place, scale=half))


@pytest.mark.parametrize("kind", ["added", "solid", "with motion"])
def test_a_moving_spark_keeps_its_light(studio, glow, kind):
    wall = studio.painter("0.05", "9.0")

    def light(side_px, step_px, taa):
        def place(n):
            return (0.9 * (n - 12) * step_px + 0.3) * PIXEL, 0.43 * (n - 12) * step_px * PIXEL, 0

        def draw():
            wall()
            half = side_px / 2 * PIXEL, side_px / 2 * PIXEL, 1e-4
            if kind == "with motion":
                studio.box(place(n), half, (0.95, 0.95, 0.95, 1), place(n - 1))
            else:
                glow(place(n), half, ADDING if kind == "added" else WRITES_DEPTH)

        totals = []
        for n in range(18):
            picture = light_of(studio.shoot(draw, n / 60, begin={"taa": taa}))
            totals.append((picture - picture[0, 0]).sum())
        return np.array(totals[10:])

    for side_px, step_px, most in (1, 4, 1.2), (2, 0.5, 1.6), (2, 1.5, 1.5), (3, 4, 1.3):
        kept = light(side_px, step_px, True) / light(side_px, step_px, False)
        assert 0.9 < kept.min() <= kept.mean() < most


def test_the_advancing_edge_of_a_large_light_is_not_taken_for_a_spark(studio, glow):
    rows = []
    for n in range(40):
        place = (0.1 * n - 30) * PIXEL, 0, 0
        picture = studio.shoot(lambda at=place: glow(at, (30 * PIXEL, 9, 1e-4), ADDING), n / 60)
        rows.append(picture[24, :, 0])
    before, after = np.array(rows[10:-1]), np.array(rows[11:])
    assert 0 < after[before < 20].max() < 60, "no pixel lights up at once"


def test_a_still_detail_that_only_the_jitter_finds_does_not_flash(studio, glow):
    def draw():
        for n in range(12):
            place = (4.37 * n - 24) * PIXEL, (1.29 * n - 7) * PIXEL, 0
            glow(place, (0.22 * PIXEL, 0.22 * PIXEL, 1e-4), ADDING)

    frames = np.array([studio.shoot(draw, n / 60) for n in range(32)])[16:]
    assert 0 < frames.max() < 80


@pytest.mark.parametrize("slope", [1 / 20, 1 / 5, 1 / 2])
@pytest.mark.parametrize("axes", ["xy", "yx"])
def test_a_frame_with_no_history_has_no_stair_steps(window, slope, axes):
    """A row's sum is where the edge is in it. Stair steps miss that by 0.29 of a pixel, RMS."""
    studio, (across, along) = Studio((96, 96)), axes
    edge = studio.painter(f"gl_FragCoord.{across} < 20.1 + {slope} * gl_FragCoord.{along}")
    picture = studio.shoot(edge)[::-1, :, 0] / 255
    misses = picture.sum(axis=int(across == "x")) - (20.1 + slope * (np.arange(96) + 0.5))
    assert misses[20:-20].std() < 0.1
