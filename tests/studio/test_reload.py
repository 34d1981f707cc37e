"""Real saves, seen by the real watcher, in a window that is off screen."""

import os
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64.tools import Source
from microcosm64.tools.studio.edited_source import EditedSource
from microcosm64.tools.studio.mute_solo import MuteSolo
from microcosm64.tools.studio.reloading_player import ReloadingPlayer

from support import ENGINES_THREADS, main_image, pixels, rendered, wait_until
from toys import png, toy

MAIN = """import microcosm64 as mc
from .first import First
from .music import SONG
from second import Second
show = mc.Show({"a": First(), "b": Second()}, music=SONG)
"""
SCENE = """import microcosm64 as mc, journal
from microcosm64.tools import read_image
FILL = mc.Program("fill.frag")
@mc.baked
def picture():
    return read_image("{name}.png")
class {name}(mc.Scene):
    def load(self):
        journal.loads.append("{name}")
        self.picture, self.tile = mc.Texture(*picture()), mc.Target((1, 1))
        mc.Program("{name}.frag").draw(self.tile)
    def draw(self, frame):
        FILL.draw(frame.target, red={red} / 255, picture=self.picture, tile=self.tile)
"""
FILL = """uniform float red; uniform sampler2D picture, tile; out vec4 c;
void main() { c = vec4(red, texture(picture, vec2(0)).r, texture(tile, vec2(0)).r, 1); }"""
MUSIC = """import microcosm64 as mc
SONG = mc.Song(mc.Score({bpm}, {{"a": 2, "b": 2}}), {{
    "tone": mc.Part(mc.instruments.TONE, {{"a": "x..."}}, pitch="{pitch}")}})
"""


def tile(level):
    return f"out vec4 c; void main() {{ c = vec4({level}.0 / 255.0); }}"


@pytest.fixture
def studio(window):
    players = []

    def studio(source, start=1):
        player = ReloadingPlayer(EditedSource(Source(source)), window, start=start, scale=100)
        players.append(player)
        player.draw()
        player.clock.paused = True
        player.clock.seek(start)

        def until(condition):
            wait_until(lambda: (player.update(), player.draw(), condition())[2])

        player.until = until
        player.shows = lambda *color: until(lambda: pixels(window)[0, 0, :3].tolist() == [*color])
        return player

    yield studio
    for player in players:
        player.close()


@pytest.fixture
def loads(write, monkeypatch):
    """Writes the production, and lists the scenes that it loads."""
    monkeypatch.setitem(sys.modules, "journal", SimpleNamespace(loads=[]))
    write("main.py", MAIN)
    write("fill.frag", FILL)
    write("music.py", MUSIC.format(bpm=120, pitch="A4"))
    for name in "First", "Second":
        write(f"{name.lower()}.py", SCENE.format(name=name, red=1))
        write(f"{name}.png", png([[2]]))
        write(f"{name}.frag", tile(3))
    return sys.modules["journal"].loads


def test_only_what_changed_is_loaded_again(studio, write, loads):
    player = studio("main.py")
    clock = player.clock
    player.shows(1, 2, 3)
    write("first.py", SCENE.format(name="First", red=4))
    player.shows(4, 2, 3)
    write("First.png", png([[5]]))
    player.shows(4, 5, 3)
    write("First.frag", tile(6))
    player.shows(4, 5, 6)
    write("fill.frag", FILL.replace("vec4(red", "vec4(2.0 * red"))
    player.shows(8, 5, 6)
    assert loads == ["First", "Second", "First", "First", "First"]
    assert (player.clock, clock.time, clock.paused) == (clock, 1, True)
    write("second.py", SCENE.format(name="Second", red=7))
    clock.seek(5)
    player.shows(14, 2, 3)
    assert loads[5:] == ["Second"]


def test_the_song_and_the_score_change_under_the_same_scenes(studio, write, loads):
    player = studio("main.py", 3)
    write("music.py", MUSIC.format(bpm=120, pitch="A5"))
    player.until(lambda: player.clock._prerender._music.pitch("tone", 0) == 81)
    write("music.py", MUSIC.format(bpm=240, pitch="A5"))
    player.until(lambda: player.clock.duration == 4)
    assert (player.show.span_at(3).name, player.clock.time, player.clock.paused) == ("b", 3, True)
    assert loads == ["First", "Second"]


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ("def load(self):", "def load(self)", 'first.py", line 8'),
        ("FILL = ", "FILL = 1 / 0 or ", 'first.py", line 3'),
        ("journal.loads", "journal.typo", 'first.py", line 9'),
        ("FILL.draw", "FILL.typo", 'first.py", line 13'),
        ("First.png", "gone.png", "gone.png"),
        ("First.frag", "gone.frag", "gone.frag"),
        ("FILL = ", "raise SystemExit\nFILL = ", 'first.py", line 3'),
    ],
)
def test_an_error_keeps_the_last_good_version(
    studio, write, loads, count_objects, good, bad, message
):
    player = studio("main.py")
    before = count_objects()
    write("first.py", SCENE.format(name="First", red=4).replace(good, bad))
    player.until(lambda: player.errors)
    assert message in player.errors["reload"]
    player.shows(1, 2, 3)
    assert count_objects() == before
    write("first.py", SCENE.format(name="First", red=5))
    player.shows(5, 2, 3)
    assert not player.errors


def test_an_error_in_a_scene_that_is_not_on_is_found_at_once(studio, write, loads):
    player = studio("main.py")
    write("second.py", SCENE.format(name="Second", red="typo"))
    player.until(lambda: player.errors)
    player.clock.seek(5)
    player.shows(1, 2, 3)


def test_a_module_that_is_made_after_its_import_mends_it(studio, write, loads):
    player = studio("main.py")
    write("first.py", "from later import RED\n" + SCENE.format(name="First", red="RED"))
    player.until(lambda: player.errors)
    write("later.py", "RED = 9")
    player.shows(9, 2, 3)
    write("later.py", "RED = 8")
    player.shows(8, 2, 3)


def test_a_tweak_that_is_read_at_load_reloads_and_one_in_glsl_moves_at_once(studio, write, loads):
    write(
        "first.py",
        "RED = __import__('microcosm64').tweak('red', 1, 0, 9)\n"
        + SCENE.format(name="First", red="RED"),
    )
    write("fill.frag", "#pragma microcosm tweak(gain, 1.0)\n" + FILL.replace("(red", "(gain * red"))
    player = studio("main.py")
    write("tweaks.json", '{"format": 1, "values": {"first.py": {"red": 8}}}')
    player.shows(8, 2, 3)
    next(tweak for each in player._programs() for tweak in each._source.tweaks).choose(0.5)
    player.shows(4, 2, 3)


def test_a_shader_gains_a_buffer_whose_state_then_outlives_edits(studio, write):
    write("toy/image.frag", main_image("color.r = 1.0;"))
    player = studio("toy", 0.1)
    head = "#pragma microcosm channel0 buffer_a"
    write("toy/buffer_a.frag", main_image("color = texture(iChannel0, pixel) + 1. / 255.;", head))
    write("toy/image.frag", main_image("color.r = texture(iChannel0, pixel).r;", head))
    player.shows(7, 0, 0)
    write("toy/buffer_a.frag", main_image("color = vec4(1);", head))
    write("toy/image.frag", main_image("color.g = texture(iChannel0, pixel).r;", head))
    player.shows(0, 7, 0)


@pytest.mark.parametrize("fault", ["import", "folder", "neighbour"])
def test_files_are_polled_if_they_cannot_be_watched(studio, write, monkeypatch, caplog, fault):
    odd = os.fsdecode(b"caf\xe9")  # watchfiles fails on a name that is not UTF-8
    folder = odd if fault == "folder" else "plain"
    if fault == "import":
        monkeypatch.setitem(sys.modules, "watchfiles", None)
    shader = write(f"{folder}/a.frag", main_image("color.r = 1.0;"))
    player = studio(shader)
    shader.write_text(main_image("color.g = 1.0;"))
    player.shows(0, 255, 0)
    if fault == "neighbour":
        player.until(lambda: write(f"{folder}/{odd}", "") and "polled" in caplog.text)
    include = write(f"{folder}/lib/blue.glsl", "#define BLUE 1.0")
    shader.write_text(main_image("color.b = BLUE;", '#include "lib/blue.glsl"'))
    player.shows(0, 0, 255)
    include.write_text("#define BLUE 0.2")
    player.shows(0, 0, 51)
    assert caplog.text.count("cannot watch for saves, so the files are polled") == 1


def test_a_json_reloads(studio, write):
    player = studio(write("a.json", toy(("image", main_image("color.r = 1.0;")))))
    write("a.json", toy(("image", main_image("color.b = 1.0;"))))
    player.shows(0, 0, 255)


@pytest.mark.parametrize("count", [6, pytest.param(200, marks=pytest.mark.slow)])
def test_reloads_leak_no_object_or_thread(studio, write, loads, count):
    player, counts = studio("main.py"), []
    for red in range(2, 2 + count):
        write("music.py", MUSIC.format(bpm=100 + red, pitch="A4"))
        write("first.py", SCENE.format(name="First", red=red))
        player.shows(red, 2, 3)
        player.until(lambda red=red: player.show.score.bpm == 100 + red)
        counts.append(len(player.window.context.resources))
    player.close()
    assert len(set(counts)) == 1
    assert [*player.window.context.resources] == [player.window.output.color, player.window.output]
    assert not ENGINES_THREADS & {each.name for each in threading.enumerate()}


def test_mute_and_solo():
    def song(*names):
        notes = {"a": [(0, 0.1, "A4", 0.3)], "b": [(0, 0.1, "E5", 0.3)]}
        return mc.Song(None, {n: mc.Part(mc.instruments.TONE, notes=notes[n]) for n in names})

    mute_solo = MuteSolo()
    mute_solo.muted.add("a")
    assert np.allclose(rendered(mute_solo.mixed(song("a", "b"))), rendered(song("b")), atol=1e-5)
    mute_solo.soloed.add("a")
    assert np.allclose(rendered(mute_solo.mixed(song("a", "b"))), rendered(song("a")), atol=1e-5)
