"""`--set`, `tools.frames`, and a show in a notebook."""

import base64
import re
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.formats import tweaks
from microcosm64.tools.cli.microcosm import microcosm
from microcosm64.tools.film.manifest import Manifest
from microcosm64.tools.film.outputs import output_for

from support import ROOT, clicks, decode, decode_sound, main_image, onsets

PIECE = """import microcosm64 as mc
blue = mc.tweak("blue", 0, 0, 255)
def draw(frame):
    red, green, _ = mc.tweak("tint", (1.0, 1.0, 1.0))
    frame.target.clear((red * mc.tweak("level", 1.0), green, blue / 255))
show = mc.Show(draw, duration=9)
"""
SHADER = main_image("color = vec4(glow, 0, 0, 1);", "#pragma microcosm tweak(glow, 0.2)")
SETTINGS = "--set level=1 --set tint=0.4,0.2,0 --set blue=7 --set level=0.5"


def command(line):
    return CliRunner().invoke(microcosm, line.split(), catch_exceptions=False).output


def color(source):
    return tools.snapshot(source, size=(1, 1)).getpixel((0, 0))


def test_set_comes_before_the_file_and_leaves_it_alone(write):
    write("piece.py", PIECE)
    stored = write("tweaks.json", text := '{"format": 1, "values": {"piece.py": {"level": 0}}}')
    command(f"render piece.py -o a.png --size 2x2 {SETTINGS}")
    assert Image.open("a.png").getpixel((0, 0)) == (51, 51, 7)
    assert (stored.read_text(), color("piece.py")) == (text, (0, 255, 0))


def test_every_command_that_reads_code_has_set():
    without = {
        n for n, c in microcosm.commands.items() if "tweaks" not in [p.name for p in c.params]
    }
    assert without == {"new", "doctor", "completion"}


def test_it_reaches_a_shader_its_includes_and_the_minifier(write):
    write("lib/glow.glsl", "#pragma microcosm tweak(glow, 0.2)")
    write("a/b.frag", main_image("color = vec4(glow, 0, 0, 1);", '#include "../lib/glow.glsl"'))
    assert color(tools.Source("a/b.frag", tweaks={"glow": np.float32(0.8)})) == (204, 0, 0)
    assert ".625" in command("minify a/b.frag --set glow=0.625")


def test_each_show_keeps_its_own_settings(write):
    write("piece.py", PIECE)
    dim, dimmer = (tools.Source("piece.py", tweaks={"level": x}).load() for x in (0.4, 0.2))
    waiting = tools.frames(dim, size=(1, 1), frames=1)
    assert [color(show)[0] for show in (dim, dimmer)] == [102, 51]
    assert [frame[0, 0, 0] for frame in waiting] == [102]
    assert mc.tweak("level", 1.0) == 1, "this file is no part of that source"


def test_a_slider_takes_over_from_set(write):
    file = write("piece.py", PIECE)
    source = tools.Source(file, tweaks={"blue": 7})
    source.load()
    tweaks.declared[file, "blue"].choose(9)
    assert color(source)[2] == 9


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ("levl=1", "no tweak 'levl'.*level"),
        ("zzz=1", "it has blue, level, tint"),
        ("level", "NAME=VALUE"),
        ("level=high", "NAME=VALUE"),
        ("tint=1,2", "must be three numbers"),
        ("tint=1,2,3,4,5", "NAME=VALUE"),
        ("level=nan", "a number or three"),
        ("blue=0.5", "must be a whole number"),
        ("tint=1", "must be three numbers"),
    ],
)
def test_a_bad_setting_is_refused(write, tmp_path, setting, complaint):
    write("piece.py", PIECE)
    with pytest.raises(mc.ArgumentError, match=complaint):
        command(f"render piece.py -o a.png --size 2x2 --set {setting}")
    assert not (tmp_path / "a.png").exists()


def test_a_film_resumes_only_with_the_same_settings_and_none_add_nothing(write):
    write("a.frag", SHADER)
    output = output_for("a.mp4", (2, 2), None, None)
    plain, one, same, other = (
        Manifest().digests(tools.Source("a.frag", tweaks=each), output)
        for each in ({}, {"glow": 0.5}, {"glow": 0.5}, {"glow": 0.6})
    )
    assert one == same != other
    assert dict(one.items() - plain.items()) == {"the tweak 'glow'": "0.5"}


@pytest.mark.slow
def test_workers_get_the_settings(write):
    write("piece/main.py", PIECE)
    command(f"render piece -o f%d.png --size 2x2 --frames 1 --workers 1 {SETTINGS}")
    assert Image.open("f0.png").getpixel((0, 0)) == (51, 51, 7)


@pytest.mark.slow
def test_a_packed_file_has_the_settings(write, tmp_path):
    """The packer refuses a file whose picture is not its source's."""
    write("piece.py", PIECE)
    command("pack piece.py -o out --quick --dump payload --set level=0.4375 --set blue=7")
    assert b".4375" in (tmp_path / "payload").read_bytes()


def test_frames_are_those_of_the_film_from_one_load(write):
    loads = []

    class Rising(mc.Scene):
        def load(self):
            loads.append(self)
            self.program = mc.Program(
                mc.Glsl(
                    "uniform float t; in vec2 uv; out vec4 c; void main() { c = vec4(uv, t, 1); }"
                )
            )

        def draw(self, frame):
            self.program.draw(frame.target, t=frame.time)

    options = {"size": (6, 4), "fps": 10, "start": 0.2, "frames": 3}
    frames = list(tools.frames(Rising(), **options))
    assert len(loads) == 1
    tools.render(Rising(), "f%d.png", **options)
    assert np.array_equal(frames, [np.array(Image.open(f"f{n}.png")) for n in range(3)])
    assert frames[0].dtype == np.uint8
    floats = np.array(list(tools.frames(Rising(), size=(6, 4), at=[1.5, 1e-6], dtype=np.float32)))
    assert (floats.shape, floats.dtype) == ((2, 4, 6, 3), np.float32)
    assert floats[:, 0, 0].ravel() == pytest.approx([1 / 12, 7 / 8, 1.5, 1 / 12, 7 / 8, 1e-6], 1e-5)


def test_a_still_among_frames_has_its_history_as_a_snapshot_does():
    ball = mc.Prop(mc.GpuMesh(mc.mesh.box()), mc.Material())
    day = mc.Daylight()

    def draw(frame):
        frame.look(mc.Camera((frame.time, 1, 3)))
        day.draw(frame, [ball])

    show = mc.Show(draw)
    *_, last = tools.frames(show, at=[1.9, 2], size=(16, 9))
    assert np.array_equal(last, tools.snapshot(show, 2, size=(16, 9)))


def test_frames_that_are_left_give_back_their_window():
    for _ in tools.frames("plasma", size=(2, 2)):
        break
    assert tools.snapshot("plasma", size=(2, 2)).getbbox()


@pytest.mark.parametrize(
    "options", [{"dtype": "int16"}, {"dtype": "x"}, {"at": 3}, {"at": [1], "frames": 2}, {"fps": 0}]
)
def test_bad_options_are_refused_before_any_frame_is_asked_for(options):
    with pytest.raises(mc.ArgumentError, match=next(iter(options))):
        tools.frames("plasma", **options)


def test_a_notebook_gets_a_short_film_with_its_music_and_its_shape(write):
    def draw(frame):
        frame.target.clear((frame.time, 0, 0))

    html = mc.Show(draw, music=clicks([0.25]), duration=0.5, aspect=1 / 8)._repr_html_()
    film = write("a.mp4", base64.b64decode(re.search('base64,([^"]+)"></video>', html)[1]))
    frames = decode(film)
    assert frames.shape == (15, 640, 80, 3)
    assert frames[-1, 0, 0, 0] == pytest.approx(255 * 14 / 30, abs=4)
    assert onsets(decode_sound(film)) == pytest.approx([0.25], abs=0.01)


def test_a_notebook_need_not_import_the_tools():
    code = "import microcosm64 as mc; print(mc.Show(id, duration=0.1, aspect=99)._repr_html_())"
    assert subprocess.check_output([sys.executable, "-c", code]).startswith(b"<video ")


@pytest.mark.parametrize(("dtype", "white"), [("uint8", 255), ("float32", 1)])
def test_frames_have_straight_alpha_if_it_is_asked_for(write, dtype, white):
    source = write("a.frag", main_image("color = vec4(1, 0.4, 0, 0.2);"))
    [picture] = tools.frames(source, size=(3, 2), frames=1, alpha=True, dtype=dtype)
    assert picture / white == pytest.approx(np.tile((1, 0.4, 0, 0.2), (2, 3, 1)), abs=0.004)


@pytest.mark.slow
def test_the_page_on_numpy_runs(write):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/numpy.md").read_text(), re.DOTALL)
    scope = {}
    for block in blocks:
        if name := re.match(r"# (\S+\.py)\n", block):
            write(name[1], block)
        else:
            exec(block, scope)
    assert scope["film"].shape == (30, 90, 160, 3)
