"""The reference show. It is loaded once, since that takes a while.

To take on a change to its look, delete the golden frames and run this twice.
"""

from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from PIL import Image

import microcosm64 as mc
from microcosm64.demos.hello_world.common.act import SOLID, WORLD
from microcosm64.demos.hello_world.jungle import story as jungle
from microcosm64.demos.hello_world.main import show
from microcosm64.demos.hello_world.score import JUNGLE, SCORE, SEA
from microcosm64.demos.hello_world.sea import story as sea
from microcosm64.demos.hello_world.song import SONG
from microcosm64.demos.hello_world.toys import sim
from microcosm64.demos.hello_world.toys.scene import CAMERA
from microcosm64.gl.program import Program
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.show.warm_up import moments
from microcosm64.tools.packer.rehearsal import _DRAWS

from leaks import watching_gl
from support import assert_glslang_takes, evaluate, fragment, linked_shaders, pixels

pytestmark = pytest.mark.background
GOLDEN, SIZE = Path(__file__).with_name("golden"), (160, 90)
KEY_MOMENTS = (
    5,
    18,
    26,
    41,
    55,
    67.6,
    69.85,
    81,
    93,
    108,
    122.6,
    136,
    145,
    162,
    178,
    195,
    223.2,
    247,
    273.4,
)
FILES = Path(sea.__file__).parents[1]


@pytest.fixture(scope="module", autouse=True)
def loaded():
    with (
        watching_gl() as faults,
        linked_shaders() as shaders,
        mc.HeadlessWindow(SIZE) as window,
        LoadedShow(show) as loaded,
    ):
        loaded.window, loaded.shaders = window, shaders
        yield loaded
    assert not faults


@pytest.fixture(autouse=True)
def gl_faults(caplog):
    """In place of the usual one, which would not let a window stay open."""
    yield
    assert not caplog.get_records("call")


def still(loaded, time):
    loaded.forget()
    loaded.draw(loaded.window.output, FrameInfo(time=time))
    return pixels(loaded.window)[..., :3].astype(float)


def worst_tile(one, other):
    """Of the means of 10x10 tiles, so that an edge which moves by a hair does not count."""
    return abs((one - other).reshape(9, 10, 16, 10, 3).mean(axis=(1, 3))).max()


@pytest.mark.parametrize("time", KEY_MOMENTS)
def test_a_key_moment_looks_as_it_did(loaded, time):
    picture, file = still(loaded, time), GOLDEN / f"{time}.png"
    if not file.exists():
        Image.fromarray(picture.astype("u1")).save(file, optimize=True)
        pytest.fail(f"look at the new {file}")
    wanted = np.asarray(Image.open(file), float)
    assert abs(picture - wanted).mean() < 3
    assert worst_tile(picture, wanted) < 8


def test_a_frame_is_the_same_by_playing_and_by_seeking_back(loaded):
    played = [still(loaded, time) for time in (12, 20, 93, 195, 247)]
    still(loaded, 275)
    sought = [still(loaded, time) for time in (247, 195, 93, 20, 12)]
    assert np.array_equal(played, sought[::-1])


def test_the_bang_is_on_the_first_kicks_sample(loaded):
    kick, sample = SONG.notes("kick")[0].time, 1 / mc.SAMPLE_RATE
    assert still(loaded, kick - sample).mean() < 60
    assert still(loaded, kick).min() == 255


@pytest.mark.parametrize("moment", ["space", "breach", "white", "coda"])
def test_no_hand_off_shows_a_cut(loaded, moment):
    time = SCORE.time(moment)
    assert worst_tile(still(loaded, time - 1e-6), still(loaded, time + 1e-6)) < 4


def test_the_clouds_hide_the_change_from_globe_to_sea(loaded):
    time = SCORE.time("clouds")
    assert worst_tile(still(loaded, time - 1e-6), still(loaded, time + 1e-6)) < 12


def test_the_warm_up_meets_every_program_that_the_show_uses(loaded):
    def used_at(times):
        used, begin = set(), Program._begin_draw
        with (
            mock.patch.dict(vars(mc.GL), dict.fromkeys(_DRAWS, lambda *arguments: None)),
            mock.patch.object(Program, "_begin_draw", lambda p, *a: (used.add(p), begin(p, *a))),
        ):
            for time in times:
                for step in 0, 1e-4:
                    loaded.draw(loaded.window.output, FrameInfo(time=time + step))
        return used

    warmed = used_at(time for span in show.scenes for time in moments(loaded, span))
    assert used_at(np.arange(0, show.duration, 0.3).tolist()) == warmed
    assert len(warmed) > 50


def test_its_glsl_passes_the_reference_compiler(loaded, tmp_path):
    assert len(loaded.shaders) > 50
    assert_glslang_takes(loaded.shaders, tmp_path)


def test_the_bodies_merge_bounce_and_keep_off_the_camera():
    state = sim.at_the_bang()
    replay = mc.Replay(state, lambda age: sim.step(state, age), sim.RATE)
    bodies = np.frombuffer(state, "f4").reshape(-1, sim.STRIDE)
    ages = np.arange(0, 22, 0.02)
    history = np.array([bodies.copy() for age in ages if replay.seek(age) >= 0])
    assert len(bodies) == 182
    assert (history[-1, :, sim.RADIUS] < 0.5 * history[0, :, sim.RADIUS]).sum() > 3
    assert -0.3 < history[..., 1].min() < 0.3
    eyes = np.array([CAMERA.at(SCORE.time("bang") + age)[:3] for age in ages])
    gaps = np.linalg.norm(history[..., :3] - eyes[:, None], axis=2) - 1.5 * history[..., sim.RADIUS]
    assert gaps.min() > 0.3


def test_under_water_the_camera_is_never_inside_the_seabed_or_a_prop(loaded):
    scene = show.scenes[show.span_at(100)]
    sites = np.array(scene.sites.read()).reshape(-1, 4)
    eyes = np.array([sea.view(SEA.at(time))[:3] for time in np.arange(70, 154.8, 0.02)])
    floor = [1.3 * mc.mesh.terrain_height(x / 80, z / 80, 5) - 0.4 for x, _, z in eyes]
    assert (eyes[:, 1] - floor).min() > 0.3
    for (_, _, first, places), tallness in zip(
        scene._seabed._kinds, (1.3, 2.4, 2.8, 1), strict=True
    ):
        assert len(places) > 10
        for x, y, z, radius in sites[first : first + len(places)]:
            beside = np.hypot(eyes[:, 0] - x, eyes[:, 2] - z) > 1.2 * radius + 0.1
            assert (beside | (eyes[:, 1] > y + tallness * radius + 0.1)).all()


def test_in_the_forest_the_camera_is_never_inside_a_tree_or_the_ground(loaded):
    body = fragment("color = tree(n);", "uniform int n;").text.replace("in vec2 uv;", "")
    with mc.Program([FILES / "jungle/world.glsl", mc.Glsl(body)], blocks=[WORLD]) as trees:
        trunks = [evaluate(trees, n=n) for n in range(169)]
    eyes = np.array([jungle.view(JUNGLE.at(time))[:3] for time in np.arange(155, 269, 0.02)])
    assert (eyes[:, 1] - np.clip((eyes[:, 2] + 44) * 0.05, -0.9, 0)).min() > 0.4
    assert sum(radius > 0 for *_, radius in trunks) > 120
    for x, _, z, radius in trunks:
        assert not radius or np.hypot(eyes[:, 0] - x, eyes[:, 2] - z).min() > 2 * radius + 0.3


SOLES = """
in vec3 its_position;
in vec4 its_detail;
out vec4 color;
void main() {
    color = vec4(its_position.x, its_position.y - ground(its_position.xz), its_detail.xy);
}"""
FOOTFALLS = [note.time for note in SONG.notes("footfall")]
MOST_GAP = 0.07
"""The beach slopes and the hips do not, so one foot sinks by 0.05 and the other floats by 0.03."""


@pytest.fixture(scope="module")
def feet_at(loaded):
    """The tyrannosaurus, posed by its scene and its vertex shader, as seen from under the beach."""
    scene, rex = show.scenes[show.span_at(FOOTFALLS[0])], FILES / "jungle/rex.glsl"
    program = mc.Program(
        [rex, FILES / "common/creature.vert"],
        [rex, mc.Glsl(SOLES)],
        defines=scene.defines,
        blocks=[WORLD],
    )
    below = mc.Target((1000, 100), "rgba32f", depth=True)
    view = mc.Mat4.look_at((0, -9, -53), (0, 0, -53), (0, 0, 1))
    below.uniforms = {"view_projection": mc.Mat4.orthographic(-22, 18, -2, 2, 0, 20) @ view}

    def feet_at(time):
        """For each sole: its mean x, and its mean and its least height above the ground."""
        with mock.patch.object(mc.Program, "draw"), mock.patch.object(mc.GpuMesh, "draw"):
            loaded.draw(loaded.window.output, FrameInfo(time=time))
        below.clear((0, 0, 0, 0))
        scene._rex.mesh.draw(program, SOLID, last=0, **scene._rex.uniforms)
        x, height, rest_x, rest_y = np.reshape(below.color.read(), (-1, 4)).T
        soles = ((side * rest_x > 0.2) & (rest_y < 0.25) for side in (-1, 1))
        return np.array([(x[s].mean(), height[s].mean(), height[s].min()) for s in soles])

    return feet_at


def assert_a_foot_lands(feet_at, time, foot):
    moments = [feet_at(time + offset) for offset in (-0.4, -0.15, 0, 0.3)]
    (x, height, gap), (other_x, _, other_gap) = np.transpose(moments, (1, 2, 0))[[foot, 1 - foot]]
    assert height[0] > height[2] + 0.1, "it was not lifted"
    assert x[1] > x[2] + 0.015, "it landed early"
    assert abs(x[3] - x[2]) < 0.015, "it landed late, or slides"
    assert abs(gap[2:]).max() < MOST_GAP, "it is not on the ground"
    assert np.ptp(other_x[:3]) < 0.015, "the other foot slides"
    assert abs(other_gap[:3]).max() < MOST_GAP, "the other foot is not on the ground"


def test_on_each_footfall_the_next_foot_comes_to_rest_on_the_ground(feet_at):
    assert len(FOOTFALLS) == 12
    for number, time in enumerate(FOOTFALLS):
        assert_a_foot_lands(feet_at, time, number % 2)


@pytest.mark.parametrize(("offset_s", "problem"), [(-0.05, "late"), (0.15, "early")])
def test_a_foot_that_misses_its_beat_is_noticed(feet_at, offset_s, problem):
    with pytest.raises(AssertionError, match=f"it landed {problem}"):
        assert_a_foot_lands(feet_at, FOOTFALLS[2] + offset_s, 0)
