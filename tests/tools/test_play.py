"""The real commands in a real window, with a user at the keyboard."""

import os
import subprocess
import time
from contextlib import contextmanager

import pytest

from desktop import SCREEN
from support import command, main_image, wait_until

CLOCK = main_image("color = vec4(floor(iTime), 255, 0, 0) / 255.0;")
"""Red is the time in whole seconds."""


def solid(red, green=0):
    return main_image(f"color = vec4({red}, {green}, 0, 0) / 255.0;")


class Session:
    def __init__(self, desktop, log):
        self.desktop, self._log = desktop, log

    def color(self):
        return tuple(self.desktop.screen()[20, 20].tolist())

    def shows(self, *color):
        wait_until(lambda: self.color()[: len(color)] == color, f"the colour {color}")

    def messages(self):
        return self._log.read_text().splitlines()

    def press(self, key):
        """Press a key, and give the line that it prints."""
        before = len(self.messages())
        self.desktop.do("key", key)
        return wait_until(lambda: self.messages()[before:], f"an answer to {key}")[0]


@pytest.fixture
def playing(desktop, tmp_path_factory):
    @contextmanager
    def playing(name, *arguments, title):
        log = tmp_path_factory.mktemp("play") / "stderr"
        words = [command(name), *map(str, arguments), "--size", "64x48"]
        with log.open("w") as stream, subprocess.Popen(words, stderr=stream) as process:
            try:
                desktop.focus(title)
                yield Session(desktop, log)
                desktop.do("key", "Escape")
                assert process.wait(30) == 0, log.read_text()
            finally:
                process.kill()

    return playing


def test_the_transport_moves_the_picture(playing, write):
    with playing(
        "microcosm", "play", write("clock.frag", CLOCK), "--start", "1:00", title="clock"
    ) as session:
        wait_until(lambda: session.color()[1] == 255)
        paused = session.press("space")
        assert paused.endswith("x1  paused")
        wait_until(lambda: abs(session.color()[0] + 0.5 - 60 - float(paused[2:7])) <= 0.51)
        start = session.color()[0]
        for key, offset in ("Right", 5), ("Left", 0), ("Left", -5):
            session.press(key)
            session.shows(start + offset)
        speeds = [session.press(key).split()[1] for key in ("Up", "Up", "Up", "Down")]
        assert speeds == ["x2", "x4", "x4", "x2"]
        session.press("space")
        wait_until(lambda: session.color()[0] > start - 5)


@pytest.mark.parametrize("loop", [False, True])
def test_a_show_holds_its_last_frame_or_loops(playing, write, loop):
    code = """import microcosm64 as mc
times = []
def draw(frame):
    times.append(frame.time)
    live = times[6:]  # after the warm-up
    frame.target.clear((live.count(0.3) > 5, live != sorted(live), 1))
show = mc.Show(draw, duration=0.3)"""
    with playing(
        "microcosm", "play", write("a.py", code), *["--loop"] * loop, title="a"
    ) as session:
        session.shows(*((0, 255, 255) if loop else (255, 0, 255)))


def test_fullscreen_and_scale(playing, write):
    write("a.frag", main_image("color.rg = iResolution.xy / 255.0;"))
    with playing(
        "microcosm", "play", "a.frag", "--fullscreen", "--scale", 25, title="a"
    ) as session:
        wait_until(lambda: (session.desktop.screen() == (SCREEN[0] // 4, SCREEN[1] // 4, 0)).all())


def test_dragging_reaches_imouse(playing, write):
    write("a.frag", main_image("color = vec4(iMouse.xy, iMouse.z + 100.0, 0) / 255.0;"))
    with playing("microcosm", "play", "a.frag", title="a") as session:
        session.shows(0, 0, 100)
        session.desktop.do("mousemove", 40, 10, "mousedown", 1, "mousemove", 50, 40)
        session.shows(50, 7, 140)
        session.desktop.do("mouseup", 1, "mousemove", 1, 1)
        session.shows(50, 7, 60)


def test_keys_switch_within_a_folder_and_a_broken_member_changes_nothing(playing, write):
    for number in range(1, 11):
        write(f"set/s{number}.frag", solid(number) if number != 3 else main_image("typo;"))
    with playing("microcosm", "play", "set", title="s1") as session:
        session.shows(1)
        assert session.press("9") == "playing s9"
        session.shows(9)
        assert session.press("3").startswith("set/s3.frag:2: ")
        assert session.color()[0] == 9
        session.press("Next")
        session.shows(4)
        session.desktop.window("s4")
        write("set/s4.frag", solid(44))
        session.shows(44)


def test_lumen_switches_between_its_four_and_prefers_a_local_scene(playing, write):
    write("shaders/tunnel.frag", main_image("color.g = 0.18;"))
    with playing("lumen", "plasma", title="plasma") as session:
        wait_until(session.messages)
        names = [session.press(key) for key in "1234"]
        assert names == [f"playing {name}" for name in ("raymarch", "fractal", "plasma", "tunnel")]
        session.shows(0, 140, 0)


def test_hot_reload_follows_includes_and_survives_a_typo(playing, write):
    include = write("lib/red.glsl", "#define RED 1")
    shader = write("a.frag", '#include "lib/red.glsl"\n' + solid("RED"))
    with playing("microcosm", "play", shader, title="a") as session:
        session.shows(1)
        include.write_text("#define RED 2")
        session.shows(2)
        include.write_text("#define RED 3\nfloat typo = nothing;")
        wait_until(lambda: session.messages()[-1].startswith("lib/red.glsl:2: "))
        assert session.color()[0] == 2
        shader.write_text('#include "new/deep/red.glsl"\n' + solid("RED"))
        wait_until(lambda: "cannot include new/deep/red.glsl" in session.messages()[-1])
        write("new/deep/red.glsl", "#define RED 4")
        session.shows(4)
        shader.write_text("#pragma microcosm hdr\n" + solid(46))
        session.shows(140)


@pytest.mark.parametrize("saves", [3, pytest.param(200, marks=pytest.mark.slow)])
def test_every_last_save_is_picked_up_once_however_the_editor_saves(
    playing, write, tmp_path, saves
):
    real = write("elsewhere/real.frag", solid(0, 1))
    (tmp_path / "a.frag").symlink_to(real)

    def by_renaming(text):
        os.replace(write("elsewhere/.real.frag.swp", text), real)

    def by_moving_away(text):
        os.replace(real, real.with_suffix(".frag~"))
        real.write_text(text)

    with playing("microcosm", "play", "a.frag", title="a") as session:
        session.shows(0, 1)
        for green, save in enumerate((real.write_text, by_renaming, by_moving_away), 2):
            for red in range(1, saves + 1):
                save(solid(red, green))
                time.sleep(0.004)
            session.shows(saves, green)
        before = len(session.messages())
        by_renaming(solid(9, 9))
        session.shows(9, 9)
        by_renaming(solid(9, 9))
        time.sleep(0.5)  # time for a second reload to show, if there were one
        assert session.messages()[before:] == ["reloaded a.frag"]
