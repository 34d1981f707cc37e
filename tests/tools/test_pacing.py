"""What a film hands the driver between two waits, which a GPU's watchdog times as one piece."""

from contextlib import contextmanager
from functools import partial
from unittest import mock

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64.gl.context import Context
from microcosm64.gl.table import sint
from microcosm64.tools import Source, render, snapshot
from microcosm64.tools.film import gpu_pacing, poster
from microcosm64.tools.film.recorder import FrameSettings, Recorder, offscreen_window

from support import ROOT, fragment, main_image

VIEWPORT, SCISSOR_BOX = 0x0BA2, 0x0C10
RIPPLES = main_image(
    """float wave = sin(dot(pixel, pixel) * 0.01 + iTime);
    color.rgb = 3.0 * vec3(wave, dFdx(wave), dFdy(wave));"""
)


@contextmanager
def submitted():
    """Gives a list for each piece: the pixels of its full-screen draws, and 0 for each mesh."""
    pieces, open_context = [[]], Context.__init__

    def note_pass():
        box = (sint * 4)()
        mc.GL.GetIntegerv(SCISSOR_BOX if mc.GL.integer(mc.GL.SCISSOR_TEST) else VIEWPORT, box)
        pieces[-1].append(box[2] * box[3])

    def watch(name, note):
        call = getattr(mc.GL, name)
        vars(mc.GL)[name] = lambda *arguments: (note(), call(*arguments))[1]

    def open_and_watch(context, *arguments, **options):
        open_context(context, *arguments, **options)
        watch("DrawArrays", note_pass)
        watch("DrawElementsInstanced", lambda: pieces[-1].append(0))
        for wait in "Finish", "ReadPixels":
            watch(wait, lambda: pieces.append([]))

    with mock.patch.object(Context, "__init__", open_and_watch):
        yield pieces
    pieces[:] = filter(None, pieces)


def test_no_piece_of_a_poster_is_much_more_than_a_frame_of_1080p(write, monkeypatch):
    monkeypatch.setattr(poster, "MOST_AT_ONCE_PX", 1)
    with submitted() as pieces:
        render(write("a.frag", main_image("")), "a.png", size=(4096, 600))
    assert sum(map(sum, pieces)) == 4096 * 600
    assert max(map(sum, pieces)) < 1.02 * 1920 * 1080


def test_a_frame_of_1080p_is_one_piece(write):
    with submitted() as pieces:
        snapshot(write("a.frag", main_image("")), size=(1920, 1080))
    assert pieces == [[1920 * 1080]]


def test_each_sample_is_waited_for(write):
    with submitted() as pieces:
        snapshot(write("a.frag", RIPPLES), size=(4, 4), samples=100)
    assert pieces == [[16, 16]] * 100 + [[16]]  # it is drawn and added, and at last divided


@pytest.fixture
def draw_box():
    stages = mc.Glsl("void main() { gl_Position = vec4(1); }"), mc.Glsl("void main() {}")
    return partial(mc.GpuMesh(mc.mesh.box()).draw, mc.Program(*stages))


def test_each_unseen_frame_before_a_chunk_is_waited_for(draw_box):
    show = mc.Show(lambda frame: (frame.look(mc.Camera()), draw_box()))
    with (
        submitted() as pieces,
        offscreen_window(),
        Recorder(show, FrameSettings(size=(4, 4))) as recorder,
    ):
        recorder.lead_in([n / 60 for n in range(12)])
    assert [piece.count(0) for piece in pieces] == [1] * 12


def test_meshes_on_a_large_target_are_waited_for(draw_box, monkeypatch):
    def draw(frame):
        frame.target.bind()
        for _ in range(6):
            draw_box()

    monkeypatch.setattr(gpu_pacing, "PIECE_PX", 2 * 8 * 8 * gpu_pacing.MESH_COVERAGE)
    with submitted() as pieces:
        snapshot(draw, size=(8, 8))
    assert pieces == [[0, 0]] * 3


def test_a_feedback_shaders_replay_is_in_pieces(write, monkeypatch):
    monkeypatch.setattr(gpu_pacing, "PIECE_PX", 1000)
    wired = "#pragma microcosm channel0 buffer_a"
    for name in "image", "buffer_a":
        write(f"toy/{name}.frag", main_image("color = texture(iChannel0, pixel) + 0.01;", wired))
    with submitted() as pieces:
        snapshot("toy", 1, size=(10, 10))
    assert [*map(sum, pieces)] == [1000] * 6 + [200]  # 61 steps, and the picture


@pytest.mark.parametrize(
    "source",
    ["a.frag", pytest.param(ROOT / "tests/released/examples/knot.py", marks=pytest.mark.slow)],
)
def test_strips_change_no_byte(write, monkeypatch, source):
    write("a.frag", "#pragma microcosm hdr\n" + RIPPLES)
    whole = snapshot(Source(source), 1, size=(67, 41), samples=2)
    monkeypatch.setattr(gpu_pacing, "PIECE_PX", 67 * 7)
    with submitted() as pieces:
        assert snapshot(Source(source), 1, size=(67, 41), samples=2).tobytes() == whole.tobytes()
    assert max(map(sum, pieces)) == 67 * 7
    assert np.std(whole) > 10


def test_strips_keep_to_a_productions_own_scissor(monkeypatch):
    monkeypatch.setattr(gpu_pacing, "PIECE_PX", 16)
    paint = mc.Program(fragment("color = vec4(ink, 1);", "uniform vec3 ink;"))

    def draw(frame):
        target = frame.target
        mc.GL.Scissor(1, 2, 3, 5)
        paint.draw(target, ink=(1, 0, 0))
        mc.GL.Enable(mc.GL.SCISSOR_TEST)
        for ink in (0, 1, 0), (0, 0, 1):
            paint.draw(target, mc.DrawState(blend="add"), ink=ink)
        mc.GL.Disable(mc.GL.SCISSOR_TEST)

    wanted = np.full((8, 8, 3), (255, 0, 0))
    wanted[1:6, 1:4] = 255
    assert np.array_equal(snapshot(draw, size=(8, 8)), wanted)
