"""Rails, replays, text, grids, the sky and shafts."""

from array import array

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import microcosm64 as mc
from microcosm64.tools import snapshot

from support import evaluate, fragment, pixels

keys = st.lists(st.tuples(st.floats(0.1, 9), st.floats(-99, 99)), min_size=2, max_size=7)


@given(keys)
def test_a_rail_meets_its_keys_without_a_jolt_or_an_overshoot(steps):
    times, values = np.cumsum([step for step, _ in steps]), [value for _, value in steps]
    rail = mc.Rail(*zip(times, values, strict=True))
    assert rail.at(-5) + rail.at(999) == pytest.approx([values[0], values[-1]])
    for time, value in zip(times, values, strict=True):
        before, at, after = (rail.at(time + step)[0] for step in (-1e-7, 0, 1e-7))
        assert at == pytest.approx(value, abs=1e-9)
        assert (after - at) * 1e7 == pytest.approx((at - before) * 1e7, abs=0.05)
    for n in range(len(times) - 1):
        low, high = sorted(values[n : n + 2])
        assert all(
            low - 1e-9 <= rail.at(t)[0] <= high + 1e-9 for t in np.linspace(*times[n : n + 2], 9)
        )


@pytest.mark.parametrize("bad", [[(0, 1)], [(0, 1), (0, 2)], [(0, 1), (1, 2, 3)]])
def test_a_bad_rail_is_refused(bad):
    with pytest.raises(mc.ArgumentError):
        mc.Rail(*bad)


@given(st.lists(st.floats(-1, 6), min_size=1, max_size=8))
def test_a_replay_gives_the_same_state_by_any_route(route):
    def replayed(times):
        state = array("d", [0.3])

        def step(time):
            state[0] = (3.9 * state[0] * (1 - state[0]) + time) % 1  # chaos shows any slip

        replay = mc.Replay(state, step, 10)
        return [replay.seek(time) for time in times][-1], state[0]

    stepped_to, state = replayed(route)
    assert (stepped_to, state) == replayed(route[-1:])
    assert -1e-9 <= stepped_to - max(route[-1], 0) < 0.1 + 1e-9


def test_going_back_replays_less_than_a_second():
    steps = []
    replay = mc.Replay(bytearray(1), steps.append, 10)
    replay.seek(50)
    steps.clear()
    replay.seek(20.45)
    assert steps == pytest.approx([20, 20.1, 20.2, 20.3, 20.4])


def test_a_shake_stays_within_its_amount():
    offsets = np.array([mc.shake(n / 97, 0.2) for n in range(999)])
    assert 0.18 < abs(offsets).max() <= 0.2


def test_letters_differ_and_stand_in_their_places():
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!?.,- "
    assert len({tuple(mc.text_cells(each)) for each in letters}) == len(letters)
    assert set(mc.text_cells(" l")) == {(6, y) for y in range(7)} | {(x, 0) for x in range(6, 11)}
    with pytest.raises(mc.ArgumentError, match="É"):
        mc.text_cells("é")


def test_a_grid_covers_its_square(window):
    vertex = "#include <mesh.glsl>\nout vec2 uv; void main() { uv = grid_uv();"
    vertex += "gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0); }"
    window.output.clear()
    mc.GpuMesh.grid(7, 3).draw(mc.Program(mc.Glsl(vertex), fragment("color = vec4(uv, 1, 1);")))
    assert (pixels(window)[..., 2] == 255).all()
    assert pixels(window)[0, :, 0] == pytest.approx((np.arange(8) + 0.5) / 8 * 255, abs=1)


def test_the_gpus_terrain_is_the_cpus_within_a_tenth_of_a_millimetre(window):
    body = "color = vec4(1.3 * terrain_height(place / 80.0, 5));"
    program = mc.Program(fragment(body, "#include <noise.glsl>\nuniform vec2 place;"))
    for x, z in np.random.default_rng(1).uniform((-40, -180), (40, 20), (200, 2)).tolist():
        wanted = 1.3 * mc.mesh.terrain_height(x / 80, z / 80, 5)
        assert evaluate(program, place=(x, z))[0] == pytest.approx(wanted, abs=1e-4)


def test_the_sky_is_blue_overhead_pale_at_the_horizon_and_brightest_by_the_sun(window):
    program = mc.Program(
        fragment(
            "color.rgb = sky_radiance(normalize(ray));", "#include <sky.glsl>\nuniform vec3 ray;"
        )
    )
    table = mc.sky_table((1, 1, 0))
    up, level, sunward, opposite = (
        evaluate(program, sky_table=table, ray=ray)
        for ray in ((0, 1, 0.1), (0, 0, 1), (1, 1, 0), (-1, 1, 0))
    )
    assert up[2] / up[0] > 3 > 2 > level[2] / level[0]
    assert sunward[0] > 2 * opposite[0]


def test_shafts_add_up_the_light_along_their_reach():
    class Mist(mc.Scene):
        def load(self):
            code = "#include <shafts.glsl>\n"
            code += "vec3 scattered(vec3 p, vec3 r, float f) { return vec3(0.02); }"
            self.shafts = mc.Shafts(mc.Program(mc.Glsl(code)), reach=10)

        def draw(self, frame):
            frame.look(mc.Camera())
            frame.post = mc.Post.off()
            self.shafts.draw(frame)

    picture = np.asarray(snapshot(Mist(), 0, size=(32, 18)), float)
    assert abs(picture - 255 * 0.2 ** (1 / 2.2)).max() < 1.5
