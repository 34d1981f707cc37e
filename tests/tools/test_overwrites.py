"""No command replaces a file that its source reads, or one that another command is writing."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.tools import Source
from microcosm64.tools.film import lumen_clips

from support import clicks, command, main_image, probe, run, wait_until
from toys import png

SIZE = 8, 8
PRODUCTION = """import av, contextlib, subprocess
from concurrent.futures import ThreadPoolExecutor
import microcosm64 as mc

def read():
    {read}

@mc.baked
def baked():
    if "{when}" == "baked": read()

class Scene(mc.Scene):
    def load(self):
        if "{when}" == "load": read()
    def draw(self, frame):
        open("drawn", "w").close()
        if "{when}" == "draw" and frame.time > 0: read()

if "{when}" == "module": read()
song = mc.Song(None, {{"a": mc.Part(mc.instruments.TONE, notes=[(0, 1)])}})
show = mc.Show(Scene(), music=song, duration=3)
"""
WAITING = """import os, time
import microcosm64 as mc

def draw(frame):
    if frame.index == 125 and os.environ.get("WAITS"):
        open("waiting", "w").close()
        while os.path.exists("waiting"):
            time.sleep(0.01)

show = mc.Show(draw, duration=2.5)
"""


def contents():
    """Of the working directory, hidden files too."""
    files = (each for each in Path().rglob("*") if each.name != "drawn")
    return {file: file.is_file() and file.read_bytes() for file in files}


@contextmanager
def refused(message="the source reads it"):
    before = contents()
    with pytest.raises(mc.OutputError, match=message):
        yield
    assert contents() == before


@pytest.fixture
def shader(write):
    write("in.png", png([[9]]))
    return write("a.frag", main_image("color = texture(iChannel0, pixel);"))


@pytest.fixture
def production(write, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    return lambda read, when: write("main.py", PRODUCTION.format(read=read, when=when))


def film(name):
    tools.render("plasma", name, size=SIZE, frames=2)


@pytest.mark.parametrize(
    "output", ["in.png", "./sub/../in.png", "~/in.png", "soft.png", "hard.png", "here/in.png"]
)
def test_an_input_is_known_by_any_name(shader, tmp_path, monkeypatch, output):
    monkeypatch.setenv("HOME", str(tmp_path))
    os.mkdir("sub")
    os.symlink("in.png", "soft.png")
    os.symlink(".", "here")
    os.link("in.png", "hard.png")
    with refused():
        tools.render(Source(shader, channels=["in.png"]), output, size=SIZE)
    with refused():
        tools.sheet(Source(shader, channels=[output]), "in.png", size=SIZE)


@pytest.mark.parametrize(
    "words",
    [
        "microcosm render plasma --music tune.wav -o tune.wav",
        "microcosm minify b.frag -o b.frag",
        "microcosm minify b.frag -o a.frag",
        "microcosm pack b.frag -o b.bin --dump in.png",
        "lumen --render b.frag . 3 1 8 8 1",
    ],
)
def test_the_commands_refuse_in_one_line(shader, write, words):
    tools.render(mc.Show(print, music=clicks([0])), "tune.wav", duration=0.1)
    Image.new("RGB", SIZE).save("frame0002.ppm")
    pragmas = '#pragma microcosm channel0 "in.png"\n#pragma microcosm channel1 "frame0002.ppm"\n'
    write("b.frag", pragmas + '#include "a.frag"')
    before, result = contents(), run(*words.split())
    assert (result.returncode, contents()) == (1, before)
    assert result.stderr.endswith(": the source reads it, so name another output\n")
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize("compare", [False, True])
def test_a_clip_does_not_replace_its_shaders_video(write, compare):
    name = "a-bloom.mp4" if compare else "a.mp4"
    film(name)
    shader = write("a.frag", f'#pragma microcosm channel0 "{name}"' + main_image(""))
    with refused():
        lumen_clips.record(
            shader, Path(), size=SIZE, fps=10, duration=1, bloom=None, compare=compare
        )


def test_a_poster_does_not_replace_its_channel(shader, write):
    write("b.frag", '#pragma microcosm channel0 "in.png"\n#include "a.frag"')
    with refused():
        tools.render("b.frag", "in.png", size=(20000, 1))


def test_a_sequence_is_refused_only_if_it_reaches_the_input(shader):
    source = Source(shader, channels=[shutil.copy("in.png", "f02.png")])
    with refused("cannot write f02.png"):
        tools.render(source, "f%02d.png", size=SIZE, frames=3)
    tools.render(source, "f%02d.png", size=SIZE, frames=2)
    tools.render(source, "f%d.png", size=SIZE, frames=3)
    assert Path("f02.png").read_bytes() == Path("in.png").read_bytes()


@pytest.mark.parametrize("when", ["module", "baked", "load", "draw"])
def test_it_is_refused_as_soon_as_the_file_is_opened(production, write, when):
    write("in.png", "mine")
    write("f1.ppm", "mine")
    write("in.gif", "mine")
    for name in "in.gif", "f%d.ppm":
        file = production(f"open({name.replace('%d', '1')!r}).close()", when)
        with refused():
            tools.render(file, name, size=SIZE)
    file = production("open('in.png').close()", when)
    with refused():
        tools.sheet(file, "in.png", size=SIZE)
    assert os.path.exists("drawn") == (when == "draw")


@pytest.mark.parametrize("when", ["module", "baked", "load"])
def test_sound_alone_spares_what_the_picture_reads(production, write, when):
    write("in.wav", "mine")
    file = production("open('in.wav').close()", when)
    with refused():
        tools.render(file, "in.wav")


@pytest.mark.parametrize(
    "read",
    [
        "av.open('in.mp4').close()",
        "av.container.open(file='file:in.mp4').close()",
        "subprocess.run(['cat', 'in.mp4'], capture_output=True)",
        "subprocess.run('cat ../in.mp4 > /dev/null', shell=True, cwd='sub')",
        "open('in.mp4', 'a+').close()",
        "with contextlib.suppress(BaseException): open('in.mp4').close()",
        "with ThreadPoolExecutor() as pool: pool.submit(open, 'in.mp4').result().close()",
    ],
)
def test_however_the_production_opens_it(production, read):
    film("in.mp4")
    os.mkdir("sub")
    file = production(read, "draw")
    with refused():
        tools.render(file, "in.mp4", size=SIZE, frames=2)


def test_a_sequence_that_pyav_reads(production):
    film("f%d.png")
    file = production("av.open('f%d.png').close()", "load")
    with refused():
        tools.render(file, "f%d.png", size=SIZE, frames=2)


@pytest.mark.parametrize(("output", "dump"), [("data", None), ("out", "data")])
def test_pack_spares_what_a_baked_function_reads(write, output, dump):
    write("data", "1")
    code = """import microcosm64 as mc, pathlib
@mc.baked
def level():
    return float(pathlib.Path("data").read_text())
show = mc.Show(lambda frame: frame.target.clear((level(), 0, 0)))"""
    write("a.py", code)
    with refused():
        tools.pack("a.py", output, dump=dump, quick=True)
    with refused("where the production's model is kept"):
        tools.pack("a.py", "a.model.json", save_model=True)


def test_a_show_that_has_read_its_files_already(shader):
    scene = mc.ShaderScene(shader, channels=[mc.Texture(*tools.read_image(Path.cwd() / "in.png"))])
    with refused():
        tools.render(scene, "in.png", size=SIZE)
    for _ in range(2):  # to look at a result does not make it an input
        tools.render(scene, "out.png", size=SIZE)
        tools.read_image(Path.cwd() / "out.png")


@pytest.mark.slow
def test_a_read_on_a_worker(production, write):
    file = production(f"open({str(write('in.mp4', 'mine'))!r}).close()", "draw")
    result = run("microcosm", "render", file, "-o", "in.mp4", "--size", "8x8", "--workers", 1)
    assert (result.returncode, Path("in.mp4").read_text()) == (1, "mine")
    assert "the source reads it" in result.stderr


@pytest.mark.parametrize("name", ["out.mkv", "f%d.ppm"])
def test_an_earlier_output_in_a_productions_folder_is_replaced(production, write, name):
    file, old = production("pass", "load"), write(name.replace("%d", "0"), "old")
    os.symlink(old, "latest")
    os.link(old, "kept")
    tools.render(file, name, size=SIZE, frames=121)  # which takes a digest of the whole folder
    assert (old.read_bytes() != b"old", Path("kept").read_text()) == (True, "old")
    assert not [*Path().glob(".*")]


def test_only_chunks_are_deleted_with_the_chunks(shader, write):
    write("stops.py", WAITING.replace('os.environ.get("WAITS")', "1 / 0"))
    with pytest.raises(ZeroDivisionError):
        tools.render("stops.py", "f%d.png", size=SIZE)
    (salvaged,) = Path().glob(".*.chunks/*/7.png")
    with refused("would be deleted"):
        tools.render(Source(shader, channels=[salvaged]), "f%d.png", size=SIZE, frames=121)
    notes = write(salvaged.parent.with_name("notes.txt"), "mine")
    tools.render(shader, "f%d.png", size=SIZE, frames=121)
    assert [*notes.parent.iterdir()] == [notes]


@contextmanager
def half_way_through(output):
    words = command("microcosm"), "render", "a.py", "-o", output, "--size", "8x8"
    with subprocess.Popen(words, env=os.environ | {"WAITS": "1"}) as process:
        try:
            wait_until(Path("waiting").exists, "the first render")
            yield process
        finally:
            process.kill()


def test_a_second_render_is_refused_and_the_first_finishes(write):
    write("a.py", WAITING)
    os.symlink("a.mp4", "link.mp4")
    with half_way_through("a.mp4") as first:
        for name in "a.mp4", "link.mp4":
            with refused(f"cannot write {name}: another command is writing it"):
                tools.render("a.py", name, size=SIZE)
        with refused("another command"):
            tools.pack("a.py", "a.mp4")
        film("b.mp4")
        os.remove("waiting")
        assert first.wait(60) == 0
    assert probe("a.mp4")["nb_read_frames"] == "150"
    assert sorted(os.listdir()) == ["a.mp4", "a.py", "b.mp4", "link.mp4"]


def test_a_killed_render_blocks_nothing(write):
    write("a.py", WAITING)
    with half_way_through("f%d.png"):
        with refused("another command"):
            tools.render("a.py", "f%d.png", size=SIZE)
        with refused("another command"):
            tools.sheet("a.py", "f%d.png", size=SIZE)
    assert [*Path().glob(".*.lock")]
    tools.render("a.py", "f%d.png", size=SIZE)
    assert (len([*Path().glob("f*.png")]), [*Path().glob(".*")]) == (150, [])
