"""The small player, on a real screen and real speakers."""

import os
import subprocess
import sys
from contextlib import contextmanager, nullcontext
from pathlib import Path

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.tools.packer import small
from microcosm64.tools.packer.rehearsal import rehearse

from desktop import SCREEN
from support import ROOT, main_image, onsets, wait_until

RULER = main_image("color = vec4(pixel / iResolution.xy, iTime > 0.3, 1.0);")
TINY = '''"""A docstring."""
from microcosm64 import tiny
GLSL = """in vec2 uv; out vec4 o; uniform float t; uniform vec2 resolution;
void main() { float _ = sin(t); o = vec4(uv, _ * resolution.y / 144.0, 1); }"""
show = tiny.shader(GLSL, duration=5)
'''
PIPS = """vec2 mainSound(int n, float t) {
    return vec2(n % 33075 < 200 && t > 0.5 ? 0.8 * sin(11000.0 * t) : 0.0);
}"""


def is_small(packed):
    return any("small_player" in share.name for share in packed.shares)


@contextmanager
def running(file, **variables):
    command = sys.executable, "-I", "-S", file
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=os.environ | variables) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("has_manager", [False, True])
def test_a_line_of_glsl_fits_in_1536_bytes_and_fills_the_screen(write, desktop, has_manager):
    assert tools.pack(write("a.frag", RULER), "a.bin", quick=True).size <= 1536
    wanted = np.asarray(tools.snapshot("a.frag", 1, size=SCREEN))[..., :3]
    old = {"MESA_GL_VERSION_OVERRIDE": "3.3COMPAT", "MESA_GLSL_VERSION_OVERRIDE": "330"}
    with (
        desktop.window_manager() if has_manager else nullcontext(),
        running("a.bin", **old if has_manager else {}) as process,
    ):
        wait_until(lambda: abs(desktop.screen() - wanted).max() <= 1, "the picture")
        desktop.do("mousemove", 300, 200, "key", "a")
        assert desktop.pointer_is_blank()
        assert process.poll() is None
        desktop.do("key", "Escape")
        assert (process.wait(30), process.stderr.read()) == (0, b"")


def test_with_no_display_it_says_so_in_a_line(write, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    tools.pack(write("a.frag", RULER), "a.bin", quick=True)
    with running("a.bin") as process:
        assert (process.stderr.read(), process.wait()) == (b"there is no display\n", 1)


@pytest.mark.background
@pytest.mark.parametrize("source", ["plasma", ROOT / "examples" / "tunnel_intro"])
def test_bloom_and_a_tune_fit_in_4096_bytes(write, source):
    packed = tools.pack(source, "out", quick=True, limit=4096, report_html="report.html")
    assert sum(share.packed_bytes for share in packed.shares) == Path("out").stat().st_size
    assert "iResolution" in Path("report.html").read_text()


def test_it_plays_its_sound_and_does_without_a_device(write, desktop, speakers):
    write("toy/image.frag", main_image("color.rgb = vec3(0.2, 0.4, 0.6);"))
    write("toy/sound.frag", PIPS)
    assert is_small(tools.pack("toy", "a.bin", quick=True))
    with running("a.bin", ALSA_CONFIG_PATH=os.devnull) as process:
        wait_until(lambda: (desktop.screen() == (51, 102, 153)).all(), "the picture")
        assert process.poll() is None
    with running("a.bin"):
        wait_until(lambda: len(onsets(speakers.heard())) >= 2, "two pips")
    assert np.diff(onsets(speakers.heard()))[0] == pytest.approx(0.75, abs=1e-3)


@pytest.mark.parametrize(
    ("name", "code", "options", "wanted"),
    [
        ("a.py", TINY, {}, True),
        ("a.frag", RULER, {"hdr": True, "bloom": mc.Bloom(0)}, True),
        ("a.frag", RULER, {"hdr": True, "bloom": mc.Bloom(3, 0.2, 1)}, True),
        ("a.frag", "o.rg=FC.xy/r*hsv(t,1.,1.).rg;", {}, True),
        ("a.frag", '/*{"INPUTS": []}*/ void main() { gl_FragColor = vec4(TIME / 60.); }', {}, True),
        ("a.py", TINY + "print(end='')", {}, False),
        ("a.frag", main_image("color = iMouse;"), {}, False),
        ("a.frag", main_image("color.r = float(iFrame);"), {}, False),
        ("a.frag", main_image("if (pixel.x < 9.0) discard;"), {}, False),
        ("a.frag", "#pragma microcosm track(x)" + main_image("color.r = x;"), {}, False),
        ("a.frag", "#pragma microcosm channel0 keyboard" + RULER, {}, False),
    ],
)
def test_it_is_taken_only_for_what_it_can_play(write, name, code, options, wanted):
    source = tools.Source(write(name, code), **options)
    if wanted:
        assert is_small(tools.pack(source, "out", quick=True))
    else:
        assert not small.small_payload(source, rehearse(source))


def test_its_check_can_fail(write, monkeypatch):
    monkeypatch.setitem(small._PICTURES, "iTime", "0.0")
    with pytest.raises(mc.PackError, match=r"not its source's.*--full-player"):
        tools.pack(write("a.frag", RULER), "out", quick=True)
