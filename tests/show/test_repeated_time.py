"""A clock that has not ticked gives the last frame again. A pause gives a plain one."""

import numpy as np
import pytest
from PIL import Image

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.timing.clock import Clock

from support import pixels

SIZE = 64, 48
VERTEX = """#include <mesh.glsl>
    uniform vec2 places; out vec3 here, there;
    void main() {
        here = vertex_position + vec3(places.x, 0, 0), there = here - vec3(places.y, 0, 0);
        gl_Position = view_projection * vec4(here, 1);
    }"""
FRAGMENT = """#include <view.glsl>
    in vec3 here, there; layout(location = 0) out vec4 color; layout(location = 1) out vec4 motion;
    void main() { color = vec4(1); motion = motion_of(here, there); }"""


class Sliding(mc.Scene):
    """The box's motion goes by `frame.delta`, and the camera's by the renderer's memory."""

    height = 2.0

    def load(self):
        self.box = mc.GpuMesh(mc.mesh.box(1))
        self.program = mc.Program(mc.Glsl(VERTEX), mc.Glsl(FRAGMENT))

    def draw(self, frame):
        frame.look(mc.Camera((9 * frame.time, self.height, 6)))
        frame.post.motion_blur = 0.1
        self.box.draw(self.program, places=(-9 * frame.time, -9 * frame.delta))


@pytest.fixture
def window():
    with mc.HeadlessWindow(SIZE) as window:
        yield window


def played(window, times, before_last=lambda player: None, duration=None):
    """The picture after each of those readings of the clock."""
    now, pictures = 0.0, []
    with mc.Player(mc.Show(Sliding(), duration=duration), window, scale=100) as player:
        player.clock = Clock(duration, now=lambda: now)
        for number, now in enumerate(times, 1):  # noqa: B007
            if number == len(times):
                before_last(player)
            player.draw()
            pictures.append(pixels(window).copy())
    return pictures


def test_a_repeated_time_changes_neither_its_frame_nor_any_later_one(window):
    steady = played(window, [n / 32 for n in range(4)])
    repeats = [0, 0, 1, 1, 1, 2, 2, 3]
    assert np.array_equal(played(window, [n / 32 for n in repeats]), [steady[n] for n in repeats])


@pytest.mark.parametrize("cause", ["pause", "end", "another camera"])
def test_a_held_frame_has_no_history(window, cause):
    def hold(player):
        player.clock.paused = cause == "pause"
        next(iter(player.show.scenes.values())).height += cause == "another camera"

    duration = 1 / 8 if cause == "end" else None
    one, other = (played(window, [0, n / 32, 1 / 8, 1 / 8], hold, duration) for n in (1, 3))
    assert not np.array_equal(one[2], other[2])
    assert np.array_equal(one[3], other[3])


def test_each_picture_of_a_sheet_is_a_still(tmp_path):
    sheets = []
    for first in 0.1, 0.125, 9:
        tools.sheet(Sliding(), tmp_path / "a.png", at=[first, 0.125], size=SIZE)
        with Image.open(tmp_path / "a.png") as sheet:
            sheets.append(np.asarray(sheet)[:, sheet.width // 2 :].tobytes())
    assert len(set(sheets)) == 1
