"""Packing, whose own check compares the packed file's frames and sound with its source's."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.tools.packer import launcher, payload, python_cache, scripted_playback
from microcosm64.tools.packer.check import fault_in, how_they_differ
from microcosm64.tools.packer.codec.settings import built_in
from microcosm64.tools.packer.payload import payload_of
from microcosm64.tools.packer.rehearsal import SIZE, rehearse
from microcosm64.tools.sources.source import BUNDLED_SHADERS
from microcosm64.tools.sources.template import TEMPLATE

from support import ROOT, main_image, run, wait_until

SAMPLES = Path(__file__).with_name("samples")
UNPACKABLE = "own_loop", "sting"
"""One has a loop of its own, and the other has music from a file."""
EXAMPLES = sorted(
    path for path in (ROOT / "examples").glob("[a-z]*") if path.name not in UNPACKABLE
)
HEAD = "import microcosm64 as mc\n"
PIPS = """import microcosm64 as mc
pip = mc.instruments.TONE.replace(release_s=0.002, level=0.8)
song = mc.Song(None, {"pip": mc.Part(pip, notes=[(t, 0.004, "A6", 1) for t in (0.5, 1.25)])})
show = mc.Show(lambda frame: frame.target.clear((0, 1, 0.2)), music=song)
"""


@pytest.fixture(scope="module")
def plasma(tmp_path_factory):
    folder = tmp_path_factory.mktemp("é packed")
    flags = "--quick", "--full-player", "--report", "--dump", folder / "payload"
    result = run("microcosm", "pack", "plasma", "-o", folder / "plasma.bin", *flags)
    assert result.returncode == 0, result.stderr
    return folder / "plasma.bin", result.stdout.decode()


def bare(file, **options):
    return subprocess.Popen([sys.executable, "-I", "-S", file], stderr=subprocess.PIPE, **options)


def test_on_the_full_player_a_shader_pays_for_no_renderer_or_synth(plasma):
    file, report = plasma
    assert file.stat().st_size <= 8192
    assert report.splitlines()[-1].split()[0] == f"{file.stat().st_size:,}"
    assert "plasma.frag" in report
    assert "render/" not in report
    assert "audio/" not in report
    assert b"iResolution" in file.with_name("payload").read_bytes()


@pytest.mark.parametrize("has_manager", [False, True])
def test_it_fills_the_screen_until_escape(plasma, desktop, has_manager):
    def play():
        with subprocess.Popen([plasma[0]], cwd="/") as process:  # by its own first line
            try:
                wait_until(lambda: desktop.screen()[-40:, -40:].std() > 1, "the picture")
                assert desktop.screen().std() > 15
                desktop.do("mousemove", 300, 200, "key", "Escape")
                assert process.wait(30) == 0
            finally:
                process.kill()

    if has_manager:
        with desktop.window_manager():
            play()
    else:
        play()


def test_with_no_display_it_says_so_in_a_line(plasma, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with bare(plasma[0]) as process:
        assert (process.stderr.read(), process.wait()) == (b"there is no display\n", 1)


def test_on_another_cpu_it_says_so_in_a_line(write):
    file = write("packed", launcher.with_library(b"print('ran')\0\0", has_machine_code=True).file)
    result = subprocess.run(["setarch", "i686", sys.executable, file], capture_output=True)
    assert (result.stdout, result.stderr) == (b"", b"needs an x86-64 CPU\n")
    assert subprocess.check_output([sys.executable, file]) == b"ran\n"


@pytest.mark.slow
def test_it_plays_its_music_and_ends_with_the_show(write, desktop, speakers, monkeypatch):
    tools.pack(write("pips.py", PIPS), "pips.bin", quick=True)
    with bare("pips.bin") as process:
        wait_until(lambda: (desktop.screen() == (0, 255, 51)).all(), "the picture")
        assert (process.stderr.read(), process.wait(30)) == (b"", 0)
    assert np.diff(speakers.click_times()) == pytest.approx([0.75], abs=1 / 60)
    monkeypatch.setenv("ALSA_CONFIG_PATH", os.devnull)
    with bare("pips.bin") as process:  # with no device it keeps time in silence
        assert (process.stderr.read(), process.wait(30)) == (b"", 0)


@pytest.mark.background
def test_a_new_production_packs_within_32_kib(write):
    assert run("microcosm", "new", "mon pièce").returncode == 0
    packed = tools.pack("mon pièce", "piece.bin", quick=True, limit=32 * 1024)
    assert packed.coder == "context mixing"
    assert sum(share.packed_bytes for share in packed.shares) == Path("piece.bin").stat().st_size
    assert {"music.py", "night.frag", "play_tone"} <= {share.name for share in packed.shares}


def test_new_never_overwrites(write):
    mine = write("piece/Music.py", "mine")
    result = run("microcosm", "new", "piece")
    assert (result.returncode, "has a music.py already" in result.stderr) == (1, True)
    assert (mine.read_text(), os.listdir("piece")) == ("mine", ["Music.py"])


@pytest.mark.background
def test_python_means_the_same_once_it_is_packed(write):
    shutil.copytree(SAMPLES / "language", "language")
    tools.pack("language", "out", quick=True, dump="payload")
    payload = Path("payload").read_bytes()
    for gone in b"shaken out", b"only while", b"logging", b"numpy", b"fibonacci", b"easy to break":
        assert gone not in payload


@pytest.mark.background
@pytest.mark.parametrize(
    ("code", "message"),
    [
        (
            "import numpy\ndef draw(f): f.target.clear(numpy.ones(3))",
            "a.py:2: numpy is not.*@baked",
        ),
        ("def draw(f):\n open(__file__).close()", "a.py:3: .*no other files.*@baked"),
        ("def draw(f):\n getattr(f, 'ti' + str(f.size and 'me'))", "a.py:3: getattr.*dynamic"),
        ("def draw(f):\n eval('f')", "a.py:3: eval.*dynamic"),
        ("def draw(f):\n if f.time > 40: mc.Program('a.frag')", "a.py:3: .*during draw.*load()"),
        ("def draw(f):\n mc.Program('a.frag')", "a.py:3: .*during draw.*load()"),
        ("from microcosm64 import tiny\ntiny.open(8, 8)", "a.py:3: a loop of one's own"),
        ("mc.Show(print, music='a.wav')", "a.py:2: music from a file"),
        (
            f"import os\ndef draw(f): f.target.clear((os.getpid() == {os.getpid()}, 0, 0))",
            "picture is not its source's",
        ),
    ],
)
def test_what_cannot_be_packed_is_named_and_nothing_is_written(write, code, message):
    write("a.frag", "out vec4 color; void main() { color = vec4(1); }")
    old = write("out", "the last good one")
    with pytest.raises(mc.PackError, match=message):
        tools.pack(write("a.py", f"{HEAD}{code}\nshow = mc.Show(draw)"), "out", quick=True)
    assert old.read_text() == "the last good one"


@pytest.mark.slow
def test_over_the_limit_it_fails_with_the_report(write):
    write("a.frag", main_image("color = vec4(pixel / iResolution.xy, 0, 1);"))
    result = run("microcosm", "pack", "a.frag", "-o", "out", "--limit", 500)
    assert result.returncode == 1
    assert "over the limit of 500" in result.stderr
    assert "launcher" in result.stderr
    assert os.listdir() == ["a.frag"]


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2}', '{"format":1,"masks":[1],"rates":[]}'])
def test_a_damaged_model_file_is_named(write, text):
    write("a.model.json", text)
    with pytest.raises(mc.PackError, match=r"a\.model\.json is not a model"):
        tools.pack(write("a.frag", main_image("")), "out")


def test_the_check_sees_a_bad_tile_and_allows_noise():
    plain = np.full((*SIZE[::-1], 4), 100, np.uint8)
    noisy, spotted = plain + np.random.default_rng(1).integers(0, 3, plain.shape, np.uint8), +plain
    spotted[:5, :5] = 0  # under a thousandth of the pixels
    assert not how_they_differ(noisy.tobytes(), plain.tobytes())
    assert "worst tile" in how_they_differ(spotted.tobytes(), plain.tobytes())


@pytest.mark.slow
@pytest.mark.parametrize(
    "source", [*BUNDLED_SHADERS, *EXAMPLES], ids=lambda s: getattr(s, "name", s)
)
def test_every_example_and_bundled_source_packs(source, tmp_path):
    assert (
        tools.pack(source, tmp_path / "out", quick=True).size == (tmp_path / "out").stat().st_size
    )


@pytest.mark.slow
def test_a_saved_model_gives_the_same_bytes_in_any_process(write):
    write("pips.py", PIPS)
    flags = ["--effort", 0.2, "--save-model"], ["--quick"], ["--quick"]
    for seed, each in enumerate(flags):
        hashing = {"PYTHONHASHSEED": str(seed)}
        assert run("microcosm", "pack", "pips.py", "-o", seed, *each, env=hashing).returncode == 0
    assert Path("0").read_bytes() == Path("1").read_bytes() == Path("2").read_bytes()
    os.remove("pips.model.json")
    assert tools.pack("pips.py", "3", quick=True).size > Path("0").stat().st_size


@pytest.mark.slow
@pytest.mark.parametrize("version", ["3.10", "3.15"])
def test_it_runs_on_the_oldest_and_the_newest_python(version, other_python):
    python = other_python(version)
    for path in TEMPLATE, SAMPLES / "language":
        source = tools.Source(path)
        rehearsal = rehearse(source)
        payload = payload_of(source, rehearsal)
        file = launcher.with_model(bytes(payload), built_in()).file
        assert not fault_in(file, payload.check, rehearsal, python)


def test_on_an_older_driver_it_asks_for_that_drivers_glsl(plasma, desktop):
    old = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
    with bare(plasma[0], env=os.environ | old) as process:
        try:
            wait_until(lambda: desktop.screen().std() > 15 or process.poll(), "the picture")
            assert process.poll() is None, process.stderr.read()
        finally:
            process.kill()


def test_shaders_that_do_not_build_give_the_drivers_log(plasma, desktop):
    too_old = {"MESA_GLSL_VERSION_OVERRIDE": "330", "MESA_GL_VERSION_OVERRIDE": "4.1"}
    with bare(plasma[0], env=os.environ | too_old) as process:
        first, *log = process.stderr.read().decode().splitlines()
    assert (first, process.returncode) == ("this driver cannot build the shaders", 1)
    assert "GLSL 4.10 is not supported" in log[0]


MANY = """import microcosm64 as mc
class Stripes(mc.Scene):
    def load(self):
        self.programs = [mc.Program("stripe.frag", defines={"AT": n % 32}) for n in range(33)]
        for n, program in enumerate(self.programs):
            program["level"] = 0.2 + n / 50
    def draw(self, frame):
        for program in self.programs:
            program.draw(frame.target, mc.DrawState(blend="add"))
show = mc.Show(Stripes(), duration=1)
"""
STRIPE = """uniform float level; in vec2 uv; out vec4 color;
void main() { color = vec4(int(uv.x * 32.0) == AT ? level : 0.0); }"""


def test_many_programs_are_built_ahead_and_two_of_one_source_keep_their_own_uniforms(
    write, tmp_path
):
    write("stripe.frag", STRIPE)
    tools.pack(write("many.py", MANY), tmp_path / "out", quick=True, dump=tmp_path / "payload")
    assert b".update((" in (tmp_path / "payload").read_bytes()


def test_the_check_asks_for_the_version_that_the_source_ran_with(write):
    """Mesa gives its best whatever is asked for, so the request itself is looked at."""
    driver = rehearse(tools.Source(write("a.frag", main_image("")))).driver
    with mock.patch("ctypes.CDLL") as library:
        scripted_playback._open_context((driver[0], -1, *driver[2:]), SIZE, True)
    assert list(library().eglCreateContext.call_args.args[3])[:4] == [0x3098, 4, 0x30FB, 5]


@pytest.mark.background
def test_another_shader_reuses_the_python_unless_it_needs_another_feature(write, monkeypatch):
    def packed(body):
        source = tools.Source(write(f"{abs(hash(body))}.frag", main_image(body)))
        return bytes(payload_of(source, rehearse(source)))

    monkeypatch.setattr(python_cache, "cache_folder", Path.cwd)
    first = packed("color.r = 0.25;")
    monkeypatch.setattr(payload, "pack_python", mock.Mock(side_effect=LookupError))
    assert packed("color.r = 0.75;") == first.replace(b"=.25;", b"=.75;") != first
    with pytest.raises(LookupError):
        packed("color.r = iMouse.x;")
