"""Python for Windows, under Wine. `tests/tools/test_windows.py` has what Wine does not imitate."""

import subprocess
from pathlib import Path

import pytest

from ports import trials, wine
from ports.trials import Port
from support import decode, main_image, wait_until
from workers import cluster

pytestmark = trials.MARKS
FOLDER = "my piéce 日本"
SMALL = "--size", "32x18"
PRODUCTION = """import os
import microcosm64 as mc
class Scene(mc.ShaderScene):
    def draw(self, frame):
        if frame.index == int(os.environ.get("STOP_AT", -1)):
            raise KeyboardInterrupt
        super().draw(frame, typo=1)
show = mc.Show(Scene("glsl/ä.frag"), duration=2.2)
"""
LIVE = """import logging
import microcosm64 as mc
from paint import draw
log = logging.getLogger("microcosm64")
log.handlers[1:] = [logging.FileHandler("play.log", encoding="utf-8")]
show = mc.Show(draw)
"""


@pytest.fixture(scope="module")
def windows(x_server):
    with wine.windows(x_server) as port:
        yield port


@pytest.fixture
def piece(write):
    """Of two chunks, with spaces and accents in its names, and the line ends of Windows."""
    write(f"{FOLDER}/main.py", PRODUCTION.replace("\n", "\r\n"))
    write("lib é/green.glsl", "\ufeff#define GREEN (pixel.x / 32.0)\r\n")
    shader = main_image("color.rg = vec2(iTime / 3.0, GREEN);", '#include "../../lib é/green.glsl"')
    write(f"{FOLDER}/glsl/ä.frag", shader)
    Port().run("render", FOLDER, "-o", "ours.mov", *SMALL)
    return FOLDER


def started(port, *arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*port.python, *arguments], env=port.environment(), **pipes)


def ended(port, *arguments):
    """The status, output and messages of a `microcosm` that may fail."""
    with started(port, "-m", "microcosm64", *arguments) as process:
        output, messages = process.communicate()
    return process.returncode, output, messages.decode("cp1252")


def test_it_films(windows, write):
    trials.assert_films(windows, write)


def test_it_plays(windows, desktop, write):
    trials.assert_plays(windows, desktop, write)


def test_it_is_heard(windows, desktop, speakers, write):
    port = wine.heard_by(windows, speakers)
    # A first run compiles the kernels, which can outlast the trial's patience.
    port.run("render", write("clicks.py", trials.CLICKS).name, "-o", "a.wav", "--duration", 2)
    with started(port, "-c", "import microcosm64.platform.alsa as a; a.open_sink().close()") as run:
        assert run.communicate()[1] == b""
    trials.assert_is_heard(port, desktop, speakers, write)


def test_it_films_a_moment_of_the_show(windows, write):
    for name, system in ("theirs", windows), ("ours", Port()):
        flags = "--size", "160x90", "--start", 9, "--frames", 2
        system.run("render", "hello-world", "-o", f"{name}%d.png", *flags)
    trials.assert_alike(decode("theirs1.png"), decode("ours1.png"))


def test_a_film_resumes(windows, piece):
    flags = "render", piece, "-o", "their é.mov", *SMALL
    assert ended(Port(windows.python, windows.env | {"STOP_AT": "125"}), *flags)[0] == 130
    assert "resuming, with 120 of 132" in windows.run(*flags)
    trials.assert_alike(decode("their é.mov"), decode("ours.mov"))
    assert not [*Path().glob(".*")]


def test_raw_frames_are_not_taken_for_text_and_a_closed_pipe_ends_them(windows, write):
    write("a.frag", main_image("color = vec4(10, 13, 26, 255) / 255.0;"))
    flags = "render", "a.frag", "-o", "-"
    assert ended(windows, *flags, *SMALL, "--frames", "2")[1] == b"\n\r\x1a\xff" * 32 * 18 * 2
    with started(windows, "-m", "microcosm64", *flags, "--size", "320x180") as process:
        process.stdout.read(1)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_an_output_that_is_open_elsewhere_is_refused_before_any_is_replaced(windows, write):
    files = [write(f"f{number}.png", "old") for number in range(2)]
    holding = "file = open('f1.png'); print(flush=True); input()"
    with started(windows, "-c", holding) as holder:
        holder.stdout.readline()
        status, _, message = ended(windows, "render", "plasma", "-o", "f%d.png", *SMALL)
        holder.communicate(b"\n")
    assert (status, [file.read_bytes() for file in files]) == (1, [b"old"] * 2)
    assert "cannot write f1.png: another program has it open" in message


def test_workers_of_its_own_and_on_linux_give_the_same_film(windows, piece, tmp_path):
    with cluster(tmp_path / "cluster", {}) as (address, _):
        for flags in ("--workers", 1), ("--scheduler", address):
            printed = windows.run("render", piece, "-o", "theirs.mov", *SMALL, *flags)
            trials.assert_alike(decode("theirs.mov"), decode("ours.mov"))
            (warning,) = (line for line in printed.splitlines() if "typo" in line)
            assert warning.startswith("warning: my pi")
            assert "\\glsl\\" in warning


def test_python_reloads_and_an_endless_loop_stops_at_a_save_and_at_esc(windows, desktop, write):
    def paint(body):
        write(f"{FOLDER}/paint.py", f"def draw(frame):\n    {body}\n")

    def count(*color):
        return (desktop.screen() == color).all(axis=2).sum()

    def warnings():
        return Path("play.log").read_text().count("is still running")

    paint("frame.target.clear((1, 0, 1))")
    with windows.playing(desktop, write(f"{FOLDER}/live.py", LIVE).relative_to(Path.cwd())):
        wait_until(lambda: count(255, 0, 255) > 2000, "magenta")
        paint("while True: pass")
        wait_until(warnings, "the watchdog")
        paint("frame.target.clear((0, 1, 1))")
        wait_until(lambda: count(0, 255, 255) > 2000, "cyan")
        desktop.do("key", "Tab")
        wait_until(lambda: count(0, 255, 255) < 2000, "the overlay")
        paint("while 1: pass")
        wait_until(lambda: warnings() == 2, "the watchdog")
    assert "polled" not in Path("play.log").read_text()
