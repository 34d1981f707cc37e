"""A context is really lost: a current llvmpipe resets itself when a file is touched."""

import subprocess
import sys
from pathlib import Path

import pytest

from microcosm64 import tools

from ports.trials import MARKS, Port, conda_environment
from support import main_image, wait_until

pytestmark = MARKS

RESETTING = """import pathlib, microcosm64 as mc
def draw(frame):
    frame.target.clear((0, 1, 0))
    if frame.index == 20:
        pathlib.Path("reset").touch()
show = mc.Show(draw, duration=1)
"""
TINY = """from microcosm64 import tiny
tiny.open(64, 48)
tiny.shader("out vec4 o; void main() { o = vec4(0, 1, 0, 1); }")
while tiny.running():
    tiny.quad()
    tiny.swap()
"""
COMMANDS = {
    "play": ["-m", "microcosm64", "play", "green.frag", "--size", "64x48"],
    "tiny": ["loop.py"],
    "packed": ["-I", "-S", "green.bin"],
}


@pytest.fixture
def mesa(write, tmp_path):
    folder = conda_environment("mesa", "mesalib>=26.2")
    return {
        "LD_LIBRARY_PATH": str(folder / "lib"),
        "__EGL_VENDOR_LIBRARY_DIRS": str(folder / "share/glvnd/egl_vendor.d"),
        # An older Mesa would shorten the cache's index while this one has it mapped.
        "MESA_SHADER_CACHE_DIR": str(tmp_path),
        "EGL_LOG_LEVEL": "fatal",  # or it warns that Xvfb has no DRI3
        "LP_CONTEXT_RESET_FILE": str(tmp_path / "reset"),
    }


def start(env, *arguments):
    words, env = [sys.executable, *arguments], Port(env=env).environment()
    return subprocess.Popen(words, env=env, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize("options", [[], ["--samples", "2"], ["--workers", "1"]])
def test_no_film_is_finished(options, mesa, write):
    write("resets.py", RESETTING)
    arguments = "render", "resets.py", "-o", "a.mp4", "--size", "64x36", *options
    with start(mesa, "-m", "microcosm64", *arguments) as process:
        printed = process.communicate(timeout=120)[1]
    assert process.returncode == 1
    assert printed.count("the GPU was reset") == 1, printed
    assert "Traceback" not in printed
    assert not Path("a.mp4").exists()


@pytest.mark.parametrize(
    ("command", "api"), [*((command, "egl") for command in COMMANDS), ("packed", "glx")]
)
def test_a_window_closes_with_the_reason(command, api, mesa, desktop, write):
    write("green.frag", main_image("color = vec4(0, 1, 0, 1);"))
    write("loop.py", TINY)
    if command == "packed":
        tools.pack("green.frag", "green.bin", quick=True, full_player=True)
    if api == "glx":
        mesa["__EGL_VENDOR_LIBRARY_FILENAMES"] = "none.json"
    with start(mesa, *COMMANDS[command]) as process:
        try:
            wait_until(lambda: (desktop.screen() == (0, 255, 0)).all(axis=2).any(), "the picture")
            Path("reset").touch()
            lines = process.communicate(timeout=30)[1].splitlines()
        finally:
            process.kill()
    assert process.returncode == 1
    assert "the GPU was reset" in lines[-1]
    assert command == "tiny" or len(lines) == 1, lines
