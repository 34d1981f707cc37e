"""What a film of a production does not show: other screens, keys and the mouse."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.compilers.python import passes
from microcosm64.tools.packer import launcher
from microcosm64.tools.packer.check import fault_in
from microcosm64.tools.packer.payload import payload_of
from microcosm64.tools.packer.rehearsal import rehearse
from microcosm64.tools.packer.scripted_input import script

from ports.pythons import python_with_package
from support import main_image, wait_until

HEAD = "import microcosm64 as mc\n"
TINT = "#include <material.glsl>\nvoid main() { finish(vec4(%s, 0)); }"
CULLED = """import microcosm64 as mc
ball = mc.GpuMesh(mc.mesh.icosphere(1, 1))
places = {"left": -9, "middle": 0, "far": 60}
props = {x: mc.Prop(ball, mc.Material(fragment=f"{name}.frag"), mc.Mat4.translation((x, 0, 0)))
         for name, x in places.items()}
light = mc.Daylight(fog=0, shadow=mc.SunShadow(size=64))
def draw(frame):
    frame.look(mc.Camera((0, 0, 8), (0, 0, 0)))
    sees = frame.renderer.frustum.sees
    light.draw(frame, [each for x, each in props.items() if sees((x, 0, 0), 1)])
show = mc.Show(draw, duration=0.5)
"""
POKED = """import array
import microcosm64 as mc
import state

@mc.kernel
def cell(cells: mc.Array[mc.f32], index: int) -> float:
    return cells[index]

CELLS = array.array("f", [0.25])

def draw(frame):
    if "k" in frame.keys:
        state.level += 1
    reach = 10**9 * (frame.mouse.down and frame.mouse.position[0] > 300)
    frame.target.clear((state.level, cell(CELLS, reach) * 4, 0))

show = mc.Show(draw)
"""
FLAT = "out vec4 color; void main() { color = vec4(%s, 1); }"


def packed(path):
    source = tools.Source(path)
    rehearsal = rehearse(source)
    payload = payload_of(source, rehearsal)
    return rehearsal, lambda other=rehearsal: fault_in(
        launcher.uncompressed(bytes(payload)), payload.check, other
    )


@pytest.mark.background
def test_materials_keep_their_shaders_on_any_screen(write, monkeypatch):
    for name, color in ("left", "9, 0, 0"), ("middle", "0, 9, 0"), ("far", "0, 0, 9"):
        write(f"{name}.frag", TINT % color)
    rehearsal, fault = packed(write("main.py", CULLED))
    assert [run.size for run in rehearsal.runs] == [(256, 144), (320, 96)]
    assert not fault()
    # No take has drawn the far one, which only this screen shows.
    monkeypatch.setattr("microcosm64.tools.packer.rehearsal.WIDE_SIZE", (640, 32))
    widest = rehearse(tools.Source("main.py"))
    pixels = np.frombuffer(widest.runs[1].result[0][0], np.uint8).reshape(32, 640, 4).astype(int)
    assert (pixels[16, 550, 2] - pixels[16, 550, :2] > 40).all()
    assert not fault(widest)


@pytest.mark.background
def test_a_key_sets_another_modules_global_and_a_kernel_minds_its_bounds(write, desktop, caplog):
    write("state.py", "level = 0.0")
    tools.pack(write("main.py", POKED), "out", quick=True)
    assert "main.py:15: at 320x96 with keys and the mouse, the production stops: Ind" in caplog.text
    with subprocess.Popen([sys.executable, "-I", "-S", "out"], stderr=subprocess.PIPE) as process:
        try:
            wait_until(lambda: (desktop.screen() == (0, 255, 0)).all(), "the picture")
            desktop.do("mousemove", 400, 200, "keydown", "k")
            wait_until(lambda: (desktop.screen() == (255, 255, 0)).all(), "the key to count")
            desktop.do("keyup", "k", "click", 1)
            assert process.wait(60) == 1
        finally:
            process.kill()
        assert process.stderr.read().splitlines()[-1].startswith(b"IndexError")


@pytest.mark.slow
def test_programs_and_tracks_are_found_in_whatever_order_they_are_made(write):
    for number, name in enumerate("abc"):
        write(f"{name}.frag", FLAT % f"{number / 2}, 0, 0")
        key = f'<track name="t"><key row="0" value="{number / 2}" interpolation="0"/></track>'
        write(f"{name}.rocket", f'<sync bpm="120"><tracks>{key}</tracks></sync>')
    code = f"""import os
names = sorted("abc", reverse=os.getpid() != {os.getpid()})
class Mine(mc.Program): pass
programs = {{name: mc.Program(name + ".frag") for name in names}}
others = {{name: Mine(name + ".frag") for name in names}}
levels = {{n: mc.Program(mc.Glsl({FLAT % "0, 0, N"!r}), defines={{"N": n}}) for n in
          [names.index(name) / 2 for name in "abc"]}}
tracks = {{name: mc.Tracks(name) for name in names}}
def draw(frame):
    if frame.time >= 3: return frame.target.clear((tracks["a"].at("t", 0), 0, 0))
    [programs["a"], others["c"], levels[0]][int(frame.time)].draw(frame.target)
show = mc.Show({{(n, n + 1): draw for n in range(4)}})
""".replace("frame.time", "frame.show_time")
    assert not packed(write("main.py", HEAD + code))[1]()


@pytest.mark.background
def test_what_the_seams_are_given_is_still_worked_out_and_files_are_not(write):
    write("a.frag", FLAT % "1, 1, 0")
    write("b.frag", main_image("color = vec4(0, 1, 1, 1);"))
    write("tweaks.json", '{"format": 1, "values": {"main.py": {"late": 2.0}}}')
    code = f"""import random
from pathlib import Path
HERE, dice = Path(__file__).parent, random.Random(1)
@mc.baked
def table(): return [0.25]
table().append(0.5)
rolled = mc.Program(mc.Glsl({FLAT!r} % f"{{dice.random()}}, 0, 0"))
TRACKS = mc.Tracks(HERE / "sync", bpm=100)
class Scene(mc.Scene):
    def load(self):
        path = HERE / "a.frag"
        text = path.read_text()
        self.read, self.named = mc.Program(mc.Glsl(text)), mc.Program(HERE / "a.frag")
        self.next = dice.random()
    def draw(self, frame):
        if frame.size[0] == 7: print("x" * mc.tweak("late", 1, 0, 9))
        frame.target.clear((self.next, len(table()) / 4, frame.track("a")))
        if frame.time > 0.5: self.read.draw(frame.target)
show = mc.Show({{(0, 1): Scene(), (1, 2): mc.ShaderScene(HERE / "b.frag")}}, tracks=TRACKS)
"""
    tools.pack(write("main.py", HEAD + code), "out", quick=True, dump="payload")
    assert b"print('xx')" in Path("payload").read_bytes().replace(b"'x'*2", b"'xx'")


@pytest.mark.background
def test_a_fault_of_the_optimisers_is_blamed_on_it(write, monkeypatch):
    def careless(usage):
        for node in usage.parent:
            if isinstance(node, ast.Constant) and node.value == "up":
                node.value = "dawn"

    monkeypatch.setattr(passes, "inline_variables", careless)
    code = "show = mc.Show(lambda f: f.target.clear(('up' in f.keys, 0, 0)))"
    with pytest.raises(mc.PackError, match=r"the key 'up' held.*picture.*fault is the packer's"):
        tools.pack(write("main.py", HEAD + code), "out", quick=True)
    assert not Path("out").exists()


@pytest.mark.slow
def test_a_crash_of_the_productions_own_has_its_file_and_line(write):
    write("part.py", f"import os\ndef f():\n    return 1 / (os.getpid() == {os.getpid()})")
    code = "import part\nshow = mc.Show(lambda frame: part.f())"
    with pytest.raises(
        mc.PackError, match=r"^part.py:3: .*ZeroDivision.*without the optimiser too"
    ):
        tools.pack(write("main.py", HEAD + code), "out", quick=True)


def test_a_play_that_one_of_the_engines_checks_stops_is_compared_up_to_there(write, caplog):
    code = "show = mc.Show(lambda f: f.target.clear('red' if f.mouse.down else (1, 0, 0)))"
    wide = rehearse(tools.Source(write("main.py", HEAD + code))).runs[1]
    assert (len(wide.times), len(wide.result[0]), wide.result[2]) == (1, 1, None)
    assert "main.py:2: at 320x96 with keys and the mouse" in caplog.text


def test_a_program_that_a_key_makes_is_refused(write):
    write("a.frag", FLAT % "1, 1, 1")
    code = "def draw(frame):\n if 'p' in frame.keys: mc.Program('a.frag')\nshow = mc.Show(draw)"
    with pytest.raises(mc.PackError, match=r"main.py:3: a program first made during draw"):
        tools.pack(write("main.py", HEAD + code), "out", quick=True)


def test_the_script_presses_each_key_that_is_named_and_quits_last():
    steps = script((320, 96), """if "q" in frame.keys or 'up' in frame.keys or "no key": pass""")
    assert [keys for keys, _ in steps[:4]] == [["up"], [], ["q"], []]
    assert len(steps[4][0]) > 40
    assert "escape" not in steps[4][0]
    assert {mc.Mouse(*mouse).position for _, mouse in steps} >= {(0, 0), (319, 95)}


def test_no_module_is_first_imported_from_within_the_import_hook():
    """On Python 3.13 and later, `sysconfig` imports one as it answers."""
    code = """import sys, pathlib
from microcosm64.files.reads import is_a_librarys
import sysconfig
sysconfig.get_path = None
print(is_a_librarys(pathlib.Path(pathlib.__file__)), is_a_librarys(pathlib.Path("/mine.py")))"""
    assert subprocess.check_output([sys.executable, "-c", code]) == b"True False\n"


@pytest.mark.slow
@pytest.mark.parametrize("version", ["3.12", "3.13", "3.14"])
def test_it_packs_on_each_later_python(version, tmp_path):
    python = python_with_package(version)
    sample = Path(__file__).with_name("samples") / "language"
    for source in "plasma", sample:
        command = [python, "-m", "microcosm64", "pack", source, "-o", "out", "--quick"]
        subprocess.run([*command, "--full-player"], cwd=tmp_path, check=True)
        assert (tmp_path / "out").stat().st_size > 4000
        (tmp_path / "out").unlink()


BOXED = """import microcosm64 as mc
sizes = set()
def draw(frame):
    sizes.add(frame.size)
    frame.target.clear((frame.size[1] / 255, {green}, 0))
show = mc.Show(draw, duration=3, aspect=16 / 9)
"""


@pytest.mark.parametrize(
    ("green", "loads"),
    [("len({}.keys())", 1), ("len(frame.keys)", 2), ("1 / (2 - len(sizes))", 2)],
    ids=["no input", "keys", "cannot be resized"],
)
def test_a_letterboxed_show_is_loaded_again_only_if_it_must_be(write, green, loads):
    runs = rehearse(tools.Source(write("main.py", BOXED.format(green=green)))).runs
    assert len(runs) == loads
    assert {len(frame) for run in runs for frame in run.result[0]} == {4 * 256 * 144, 4 * 320 * 96}


@pytest.mark.slow
def test_a_fault_that_shows_only_on_the_wide_screen_is_caught_in_one_load(write):
    green = "(frame.size[1] == 96) * ('_microcosm_production' in type(Mark()).__repr__(Mark()))"
    write("main.py", "class Mark: pass\n" + BOXED.format(green=green))
    with pytest.raises(mc.PackError, match="picture is not its source's"):
        tools.pack("main.py", "a.bin", quick=True)


@pytest.mark.slow
def test_a_production_may_close_what_it_makes_and_add_effects_and_cameras(write):
    """The engine's own freeing of objects is left out of a packed file."""
    write(
        "flip.frag", "#include <post.glsl>\nvoid main() { color = 1.0 - texture(color_map, uv); }"
    )
    write(
        "main.py",
        """import microcosm64 as mc
FLIP = mc.Program("flip.frag")
class Flip(mc.PostEffect):
    def draw(self, frame, post):
        frame.apply(FLIP)
class Scene(mc.Scene):
    def load(self):
        self.monitor = mc.Target((16, 16))
        with mc.Renderer((16, 16)) as renderer:
            renderer.begin(0, mc.Camera())
            renderer.end(self.monitor)
    def draw(self, frame):
        with frame.into(self.monitor) as inner:
            inner.look(mc.Camera(), clear=(frame.phase, 0.2, 0))
            inner.post.effects = [Flip()]
        self.monitor.copy_to(frame.target)
show = mc.Show(Scene(), duration=2, aspect=2)
""",
    )
    assert tools.snapshot("main.py", 0, size=(8, 4)).getpixel((4, 2))[2] > 240
    assert tools.pack("main.py", "a.bin", quick=True).size < 20_000
