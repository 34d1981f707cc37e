"""The reference show. It is loaded once, since that takes a while.

To take on a change to its look, delete the golden frames and run this twice.
"""

import shutil
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from PIL import Image

import microcosm64 as mc
from microcosm64.demos.hello_world.jungle import story as jungle
from microcosm64.demos.hello_world.main import show
from microcosm64.demos.hello_world.score import JUNGLE, SCORE, SEA, TOYS
from microcosm64.demos.hello_world.sea import story as sea
from microcosm64.demos.hello_world.song import SONG
from microcosm64.demos.hello_world.toys import sim
from microcosm64.demos.hello_world.toys.story import CAMERA
from microcosm64.gl.program import Program
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.tools import Source

from leaks import watching_gl
from support import assert_glslang_takes, fragment, linked_shaders, pixels

pytestmark = pytest.mark.background
GOLDEN, SIZE = Path(__file__).with_name("golden"), (160, 90)
KEY_MOMENTS = (
    5,
    18,
    28,
    41,
    55,
    67.6,
    69.85,
    81,
    93,
    108,
    121,
    143,
    162,
    178,
    195,
    223.2,
    247,
    273.4,
)
MESH_DRAWS = "DrawArraysInstanced", "DrawElementsInstanced"
"""Full-screen passes must still run, since they work out which copies are in view."""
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
    played = [still(loaded, time) for time in (20, 93, 247)]
    still(loaded, 275)
    sought = [still(loaded, time) for time in (247, 93, 20)]
    assert np.array_equal(played, sought[::-1])


def test_the_bang_is_on_the_first_kicks_sample(loaded):
    kick, sample = SONG.notes("kick")[0].time, 1 / mc.SAMPLE_RATE
    assert still(loaded, kick - sample).mean() < 60
    assert still(loaded, kick).min() == 255


@pytest.mark.parametrize("moment", ["space", "breach", "white", "coda"])
def test_no_hand_off_shows_a_cut(loaded, moment):
    time = SCORE.time(moment)
    assert worst_tile(still(loaded, time - 1e-6), still(loaded, time + 1e-6)) < 4


def is_lost(picture):
    """Blank, or mostly burnt out."""
    return picture.std() < 5 or (picture.min(axis=2) > 250).mean() > 0.25


def test_the_flight_from_orbit_has_a_picture_all_the_way_down(loaded):
    times = np.arange(51.5, SCORE.time("breach"), 0.9).tolist()
    assert [time for time in times if is_lost(still(loaded, time))] == []
    assert is_lost(still(loaded, SCORE.time("white")))


def test_the_warm_up_meets_every_program_that_the_show_uses(loaded):
    def used_at(times):
        used, begin = set(), Program._begin_draw
        with (
            mock.patch.dict(vars(mc.GL), dict.fromkeys(MESH_DRAWS, lambda *arguments: None)),
            mock.patch.object(Program, "_begin_draw", lambda p, *a: (used.add(p), begin(p, *a))),
        ):
            for time in times:
                for step in 0, 1e-4:
                    loaded.draw(loaded.window.output, FrameInfo(time=time + step))
        return used

    warmed = used_at(time for span in show.scenes for time in show._warm_up_times(span))
    used = used_at(np.arange(0, show.duration, 2.2).tolist())
    assert [program._source.main_file for program in used - warmed] == []
    assert len(warmed) > 50


def test_its_glsl_passes_the_reference_compiler(loaded, tmp_path):
    assert len(loaded.shaders) > 50
    assert_glslang_takes(loaded.shaders, tmp_path)


def test_the_bodies_find_their_rings_and_keep_off_the_floor_and_the_camera():
    state = sim.at_the_bang()
    replay = mc.Replay(state, lambda age: sim.step(state, age), sim.RATE)
    bodies = np.frombuffer(state, "f4").reshape(-1, sim.STRIDE)
    ages = np.arange(0, sim.SCATTER, 0.02)
    history = np.array([bodies.copy() for age in ages if replay.seek(age) >= 0])
    assert len(bodies) == 182
    assert history[..., 1].min() > -0.3
    rose = history[ages.searchsorted(sim.SPIRAL) - 1, 1:]
    reaches = np.hypot(rose[:, 0], rose[:, 1] - sim.SEED_HEIGHT)
    for ring in range(sim.RINGS):
        own = reaches[(ring - 1) % sim.RINGS :: sim.RINGS]
        assert own.mean() == pytest.approx(2.2 * sim.GROWTH**ring, rel=0.05)
    eyes = np.array([CAMERA.at(TOYS.at(SCORE.time("bang")) + age)[:3] for age in ages])
    gaps = np.linalg.norm(history[..., :3] - eyes[:, None], axis=2) - 1.5 * history[..., sim.RADIUS]
    assert gaps.min() > 0.3


def evaluated(file, body, rows):
    """What the show's own GLSL gives for each of `rows`, which `body` gets as `given`."""
    rows = np.float32([[*row, 0, 0, 0][:4] for row in rows])
    fetch = "vec4 given = texelFetch(rows, ivec2(gl_FragCoord.xy), 0);"
    blank = "Copy c = Copy(0, vec3(0), mat3(1), 1.0, 1.0, vec4(1), vec4(0));"
    code = fragment(f"{fetch} {blank} {body}", "uniform sampler2D rows;")
    with (
        mc.Program([FILES / file, code]) as program,
        mc.Texture((len(rows), 1), "rgba32f", rows) as texture,
        mc.Target((len(rows), 1), "rgba32f") as target,
    ):
        program.draw(target, rows=texture)
        return np.reshape(target.color.read(), (-1, 4))


def test_under_water_the_camera_is_never_inside_the_seabed_or_a_rock():
    eyes = np.array([sea.view(SEA.at(time))[:3] for time in np.arange(70, 154.8, 0.05)])
    floor = evaluated("sea/land.glsl", "color = vec4(seabed(given.xz));", eyes)[:, 0]
    assert (eyes[:, 1] - floor).min() > 0.3
    on_rock = """
        place_rock(c, int(given.x));
        vec3 p = rock_point(int(given.x) % ROCK_SHAPES, given.yz / 17.0).xyz;
        color = vec4(c.position + c.axes * p * c.scale, c.scale);"""
    points = evaluated("sea/land.glsl", on_rock, np.ndindex(48, 18, 18))
    points = points[points[:, 3] > 0, :3]
    assert min(np.linalg.norm(points - eye, axis=1).min() for eye in eyes[::3]) > 0.8


def test_in_the_forest_the_camera_is_never_inside_a_trunk_or_the_ground():
    body = "place_tree(c, int(given.x)); color = vec4(c.position, c.scale);"
    trees = [tree for tree in evaluated("jungle/land.glsl", body, np.c_[:100]) if tree[3]]
    eyes = np.array([jungle.view(JUNGLE.at(time))[:3] for time in np.arange(155, 269, 0.05)])
    floor = evaluated("jungle/land.glsl", "color = vec4(forest_floor(given.xz));", eyes)[:, 0]
    sand = np.clip(-0.42 + (eyes[:, 2] + 53) * 0.042, -0.72, 0)
    assert (eyes[:, 1] - np.where(eyes[:, 2] < -43, sand, floor)).min() > 0.25
    assert len(trees) > 90
    for x, _, z, scale in trees:
        assert np.hypot(eyes[:, 0] - x, eyes[:, 2] - z).min() > 1.2 * scale + 0.3


SOLE = """
    c.data.x = given.x;
    Vertex v = Vertex(0, FOOT, vec2(0), vec3(given.y, 0.0, 0.2), Y, vec4(0));
    animate(v, c, 0.0);
    color = vec4(REX_START - X * given.x * STRIDE + facing(-X) * v.position, 0);"""
FOOTFALLS = [note.time for note in SONG.notes("footfall")]
SAND_Y, MOST_SUNK = -0.42, 0.1


def assert_a_foot_lands(time, foot):
    steps = [jungle.STEPS.at(time + offset)[0] for offset in (-0.4, -0.15, 0, 0.3)]
    (x, y, _, _), (other_x, other_y, _, _) = (
        evaluated("jungle/rex.glsl", SOLE, [(each, side) for each in steps]).T
        for side in ((0.75, -0.75) if foot else (-0.75, 0.75))
    )
    assert y[0] > y[2] + 0.1, "it was not lifted"
    assert x[1] > x[2] + 0.015, "it landed early"
    assert abs(x[3] - x[2]) < 0.015, "it landed late, or slides"
    assert np.ptp(other_x[:3]) < 0.015, "the other foot slides"
    for height in *y[2:], *other_y[:3]:
        assert 0 < SAND_Y - height < MOST_SUNK, "a foot is not on the ground"


def test_on_each_footfall_the_next_foot_comes_to_rest_on_the_ground():
    assert len(FOOTFALLS) == 12
    for number, time in enumerate(FOOTFALLS):
        assert_a_foot_lands(time, number % 2)


@pytest.mark.parametrize(("offset_s", "problem"), [(-0.05, "late"), (0.15, "early")])
def test_a_foot_that_misses_its_beat_is_noticed(offset_s, problem):
    with pytest.raises(AssertionError, match=f"it landed {problem}"):
        assert_a_foot_lands(FOOTFALLS[2] + offset_s, 0)


CUES = "bang", "wink", "clouds", "whale", "near_miss", "eyes", "take_off", "stare", "wave", "fade"


def slower_show(folder):
    piece = shutil.copytree(FILES, folder / "slower")
    score = piece / "score.py"
    score.write_text(score.read_text().replace("bpm=124", "bpm=93"))
    return Source(piece).load()


def test_at_another_tempo_the_story_still_lands_on_its_cues(tmp_path):
    slower = slower_show(tmp_path).score
    assert slower.duration == pytest.approx(SCORE.duration * 4 / 3)
    for cue in CUES:
        assert slower.bar(cue) == pytest.approx(SCORE.bar(cue), abs=1e-6)


def eye_of(loaded):
    (viewport,) = set(loaded._viewports.values())
    return tuple(viewport.renderer._frame.camera.position)


@pytest.mark.slow
def test_at_another_tempo_the_picture_still_lands_on_its_cues(loaded, tmp_path):
    """Waves and leaves keep their own time, so the pictures are alike and not the same."""
    with LoadedShow(slower_show(tmp_path)) as slower:
        slower.window = loaded.window
        for cue in CUES:
            wanted = still(loaded, SCORE.time((cue, 0.01)))
            by_the_clock = still(slower, SCORE.time((cue, 0.01)))
            on_cue = still(slower, slower.show.score.time((cue, 0.01)))
            assert eye_of(slower) == pytest.approx(eye_of(loaded), abs=1e-3), cue
            assert abs(on_cue - wanted).mean() < 0.5 * abs(by_the_clock - wanted).mean(), cue
