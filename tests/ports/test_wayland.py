"""A desktop with Wayland and nothing else: weston, inside Xvfb."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest

from microcosm64.tools.studio.overlay.overlay import TIMELINE_PX

from desktop import SCREEN
from ports.trials import MARKS, Port, assert_films, assert_is_heard, assert_plays
from ports.weston import weston
from support import main_image, wait_until

pytestmark = MARKS

GREEN = 0, 255, 0
REPORTING = """import json, microcosm64 as mc
def draw(frame):
    frame.target.clear((0, 1, 0))
    seen = {"size": frame.size, "keys": sorted(frame.keys), **frame.mouse._asdict()}
    with open("frames", "a") as file:
        print(json.dumps(seen), file=file)
show = mc.Show(draw)
"""
TINY = """from microcosm64 import tiny
tiny.open(64, 48)
tiny.shader("out vec4 o; void main() { o = vec4(0, 1, 0, 1); }")
while tiny.running():
    tiny.quad()
    tiny.swap()
tiny.close()
"""


@pytest.fixture
def wayland(desktop):
    with weston(desktop) as port:
        yield port


def attempt(port, *arguments):
    words = [sys.executable, *arguments]
    return subprocess.run(words, env=port.environment(), capture_output=True, text=True)


def green_area(desktop, pixels):
    """Its left and top on the screen, once that many pixels are green."""
    wait_until(lambda: (desktop.screen() == GREEN).all(axis=2).sum() >= pixels, "the picture")
    rows, columns = np.nonzero((desktop.screen() == GREEN).all(axis=2))
    return columns.min(), rows.min()


def wait_for_a_frame_with(**wanted):
    def is_there():
        with open("frames") as file:
            last = json.loads(file.read().split("\n")[-2])
        return wanted.items() <= last.items()

    wait_until(is_there, f"a frame with {wanted}")


@contextmanager
def system(name, desktop):
    """Gives the port, and how many pixels it has to each of the desktop's units."""
    if name == "x11":
        yield Port(), 1
    else:
        with weston(desktop, scale := int(name[-1])) as port:
            yield port, scale


each_system = pytest.mark.parametrize("name", ["x11", "wayland at 1", "wayland at 2"])


def test_it_films(wayland, write):
    assert_films(wayland, write)


def test_it_plays(wayland, desktop, write):
    assert_plays(wayland, desktop, write)


def test_it_is_heard(wayland, desktop, speakers, write):
    assert_is_heard(wayland, desktop, speakers, write)


@each_system
def test_the_show_has_the_screens_own_pixels_and_the_mouse_in_them(name, desktop, write):
    write("report.py", REPORTING)
    with (
        system(name, desktop) as (port, scale),
        port.playing(desktop, "report.py", "--scale", "100"),
    ):
        width, height = 64 * scale, 48 * scale
        left, top = green_area(desktop, width * height)
        wait_for_a_frame_with(size=[width, height])
        desktop.do("mousemove", left + 11, top + 7, "mousedown", 1)
        start = [11, height - 8]
        wait_for_a_frame_with(position=start, down=True, drag_start=start)
        desktop.do("mousemove", left + width - 1, top + height - 1, "mouseup", 1)
        desktop.do("mousemove", left + 3, top, "click", 3)
        wait_for_a_frame_with(
            position=[3, height - 1], down=False, drag_start=start, drag_end=[width - 1, 0]
        )


@each_system
def test_keys_have_the_same_names(name, desktop, write):
    write("report.py", REPORTING)
    keys = {
        "w": "w",
        "shift+q": "q shift",
        "7": "7",
        "Return": "enter",
        "Next": "page_down",
        "Up": "up",
    }
    with system(name, desktop) as (port, _), port.playing(desktop, "report.py"):
        green_area(desktop, 64 * 48)
        for keysym, key in keys.items():
            desktop.do("keydown", keysym)
            wait_for_a_frame_with(keys=key.split())
            desktop.do("keyup", keysym)
            wait_for_a_frame_with(keys=[])


@each_system
def test_the_overlay_is_to_scale_and_takes_clicks_where_it_is_drawn(name, desktop, write):
    write("late.frag", main_image("color = vec4(0, 1, iTime > 25.0, 1);"))
    with system(name, desktop) as (port, scale), port.playing(desktop, "late.frag", "--fullscreen"):
        green_area(desktop, 600 * 440)
        desktop.do("key", "space", "Tab")
        timeline_top = SCREEN[1] - TIMELINE_PX * scale

        def color_above_the_timeline():
            above, below = desktop.screen()[timeline_top - 1 : timeline_top + 1, 300].tolist()
            return above != below and tuple(above)

        wait_until(lambda: color_above_the_timeline() == GREEN, "the timeline")
        desktop.do("mousemove", SCREEN[0] - 40, timeline_top + 50 * scale, "click", 1)
        wait_until(lambda: color_above_the_timeline() == (0, 255, 255), "the seek")


def test_tiny_opens_a_window(wayland, desktop, write):
    with subprocess.Popen([sys.executable, write("t.py", TINY)], env=wayland.environment()) as tiny:
        try:
            green_area(desktop, 64 * 48)
            desktop.do("key", "Escape")
            assert tiny.wait(30) == 0
        finally:
            tiny.kill()


def test_x11window_says_what_to_use_instead(wayland):
    result = attempt(wayland, "-c", "import microcosm64 as mc; mc.X11Window((8, 8))")
    assert "turn XWayland on, or open the window with tiny.open()" in result.stderr


def test_doctor_finds_the_display(wayland):
    assert re.search(r"^ok +Display, for play", wayland.run("doctor"), re.MULTILINE)


def test_with_no_seat_it_says_so_and_still_films(write):
    with weston() as port:
        result = attempt(port, "-m", "microcosm64", "play", "plasma")
        assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
        assert "the Wayland compositor has no seat" in result.stderr
        assert "no seat" in " ".join(port.run("doctor").split())
        port.run("render", "plasma", "-o", "a.mov", "--size", "32x18", "--frames", 1)


def test_a_compositor_that_has_gone_is_named(tmp_path):
    port = Port(env={"XDG_RUNTIME_DIR": str(tmp_path), "WAYLAND_DISPLAY": "gone", "DISPLAY": None})
    result = attempt(port, "-m", "microcosm64", "play", "plasma")
    assert result.returncode == 1
    assert "cannot open the display 'gone'" in result.stderr


def test_x11_is_used_where_the_session_is_waylands_but_only_display_is_set(desktop, write):
    assert_plays(Port(env={"XDG_SESSION_TYPE": "wayland"}), desktop, write)
