"""On X11 a GPU comes before software, and then EGL before GLX.

There is no GPU here, so Mesa is told to give another name for its renderer under one API.
"""

import ctypes
import os
import subprocess
import sys

import pytest

import microcosm64 as mc
from microcosm64 import tools
from microcosm64.platform import egl, glx

from support import main_image, wait_until

RUN = """import os, runpy, sys
file, *with_gpu = sys.argv[1:]

def starts(api):
    os.environ.pop("force_gl_renderer", None)
    if api in with_gpu:
        os.environ["force_gl_renderer"] = "a GPU"

def on_event(event, arguments):
    if event == "ctypes.dlopen" and arguments[0] in ("libEGL.so.1", "libGL.so.1"):
        starts("egl" if "EGL" in arguments[0] else "glX")
    if event == "ctypes.dlsym" and arguments[1] in ("eglSwapBuffers", "glXSwapBuffers"):
        print(arguments[1][:3], flush=True)

sys.addaudithook(on_event)
runpy.run_path(file, {"starts": starts}, "__main__")
"""
"""Runs a file, with a GPU under the APIs named after it, and prints the API that swaps."""
SHOW = """
with window:
    while window.poll():
        window.output.clear((0, 1, 0))
        window.swap()
"""
PROGRAMS = {
    "x11": "import microcosm64 as mc\nwindow = mc.X11Window((64, 48))" + SHOW,
    "glfw": """from microcosm64.platform.glfw_window import GlfwWindow, glfw
NAMES, give = {glfw.EGL_CONTEXT_API: "egl", glfw.NATIVE_CONTEXT_API: "glX"}, glfw.window_hint
def window_hint(hint, value):  # glfw loads the libraries where Python does not see it
    if hint == glfw.CONTEXT_CREATION_API:
        starts(NAMES[value])
    give(hint, value)
glfw.window_hint = window_hint
window = GlfwWindow((64, 48))
print(NAMES[glfw.get_window_attrib(window._window, glfw.CONTEXT_CREATION_API)])"""
    + SHOW,
}
NO_VENDORS = {"__EGL_VENDOR_LIBRARY_FILENAMES": "none.json"}
SYSTEMS = {
    # The APIs with a GPU, the libraries that do not load, the environment, and the API to use.
    "GLX has the GPU": (["glX"], [], {}, "glX"),
    "EGL has the GPU": (["egl"], [], {}, "egl"),
    "both have it": (["egl", "glX"], [], {}, "egl"),
    "neither has it": ([], [], {}, "egl"),
    "softpipe is software": (["glX"], [], {"GALLIUM_DRIVER": "softpipe"}, "glX"),
    "EGL has no driver": ([], [], NO_VENDORS, "glX"),
    "no libEGL": ([], ["libEGL.so.1"], {}, "glX"),
    "no libGL": ([], ["libGL.so.1", "libGLX.so.0"], {}, "egl"),
}
QUICK = {("x11", "GLX has the GPU"), ("x11", "EGL has no driver"), ("glfw", "GLX has the GPU")}


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    shader = tmp_path_factory.mktemp("glx") / "green.frag"
    shader.write_text(main_image("color = vec4(0, 1, 0, 1);"))
    tools.pack(shader, shader.with_suffix(".bin"), quick=True, full_player=True)
    return shader.with_suffix(".bin")


@pytest.fixture
def start(request, desktop, write, tmp_path):
    def start(program, with_gpu, broken, env):
        for library in broken:
            write(library, "")
        is_packed = program == "packed"
        file = request.getfixturevalue("packed") if is_packed else write("a.py", PROGRAMS[program])
        return subprocess.Popen(
            [sys.executable, *["-I", "-S"] * is_packed, "-c", RUN, file, *with_gpu],
            env=os.environ | env | {"LD_LIBRARY_PATH": str(tmp_path), "MESA_DEBUG": "silent"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    return start


@pytest.mark.parametrize(
    ("program", "system"),
    [
        pytest.param(program, system, marks=[] if (program, system) in QUICK else pytest.mark.slow)
        for program in (*PROGRAMS, "packed")
        for system in SYSTEMS
        if (program, system) != ("packed", "softpipe is software")  # its GLSL is too old
    ],
)
def test_the_best_api_puts_the_picture_on_screen(program, system, start, desktop):
    *setting, api = SYSTEMS[system]

    def green():
        return (desktop.screen() == (0, 255, 0)).all(axis=2).sum()

    wait_until(lambda: not green(), "the last window to go")
    with start(program, *setting) as process:
        try:
            wait_until(lambda: green() >= 64 * 48 or process.poll(), "the picture")
            desktop.do("mousemove", 5, 5, "key", "Escape")
            assert (*process.communicate(timeout=30), process.returncode) == (f"{api}\n", "", 0)
        finally:
            process.kill()


@pytest.mark.slow
@pytest.mark.parametrize("program", [*PROGRAMS, "packed"])
@pytest.mark.parametrize("broken", [[], ["libEGL.so.1", "libGL.so.1", "libGLX.so.0"]])
def test_with_no_opengl_33_it_says_so(program, broken, start):
    with start(program, [], broken, {"MESA_GL_VERSION_OVERRIDE": "3.2"}) as process:
        last_line = process.communicate(timeout=60)[1].splitlines()[-1]
    assert process.returncode == 1
    assert "OpenGL 3.3" in last_line
    assert ("apt install" in last_line) == (program != "packed")


def test_glx_goes_on_to_an_older_version_after_an_x_error(start, desktop):
    env = NO_VENDORS | {"MESA_GL_VERSION_OVERRIDE": "3.3"}
    with start("x11", [], [], env) as process:
        try:
            assert process.stdout.readline() == "glX\n"
        finally:
            process.kill()


@pytest.mark.parametrize("vsync", [False, True])
def test_glx_gives_a_core_context_and_asks_for_vsync(vsync, desktop, monkeypatch):
    """Xvfb has no display to wait for, so the request is all that can be seen."""
    asked, library = [], ctypes.CDLL("libGL.so.1")
    library.glXSwapIntervalEXT = lambda display, window, interval: asked.append(interval)
    monkeypatch.setattr(glx, "load_library", lambda *names: library)
    monkeypatch.setattr(egl.Egl, "open", lambda *arguments: False)
    with mc.X11Window((8, 8), vsync=vsync):
        profile_mask, core = 0x9126, 1
        assert mc.GL.version >= (4, 5)
        assert mc.GL.integer(profile_mask) == core
        assert asked[-1] == vsync
