"""A GPU reset ends with one clear error. tests/ports/test_gpu_reset.py has Mesa make real ones."""

import ctypes

import pytest

import microcosm64 as mc
from microcosm64.gl.buffer import Buffer
from microcosm64.platform import egl
from microcosm64.platform.glfw_window import GlfwWindow

from support import fragment

GUILTY_CONTEXT_RESET, CONTEXT_LOST = 0x8253, 0x0507
USES = {
    "swap": lambda window, made: window.swap(),
    "read": lambda window, made: window.read(),
    "read a texture": lambda window, made: window.output.color.read(),
    "read a buffer": lambda window, made: made.read(),
    "build": lambda window, made: mc.Program(fragment("color = vec4(1);")),
    "allocate": lambda window, made: Buffer(bytes(4)),
}


@pytest.mark.parametrize("kind", [mc.HeadlessWindow, mc.X11Window, GlfwWindow])
def test_every_window_asks_to_be_told_of_a_reset(kind, desktop):
    with kind((8, 8)) as window:
        assert window.context._reset_status
        window.swap()


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("sign", ["one status", "endless errors"])
def test_each_use_of_a_lost_context_says_so(use, sign, window, monkeypatch, gl_faults):
    made = Buffer(bytes(4))
    with monkeypatch.context() as patch:
        if sign == "one status":
            statuses = iter([GUILTY_CONTEXT_RESET])
            window.context._reset_status = lambda: next(statuses, 0)
        else:
            window.context._reset_status = False
            patch.setattr(mc.GL, "GetError", lambda: CONTEXT_LOST)
        for _ in range(2):
            with pytest.raises(mc.GLError, match="the GPU was reset"):
                USES[use](window, made)
    window.context._is_lost = False  # so that the leak check can ask the driver


def test_a_driver_that_refuses_to_tell_of_resets_still_gives_its_best_version(monkeypatch):
    library = ctypes.CDLL("libEGL.so.1")
    create = egl.returning(egl.Handle, library.eglCreateContext)

    def refusing(display, config, shared, wanted):
        return None if egl._RESET_STRATEGY in wanted else create(display, config, shared, wanted)

    library.eglCreateContext = refusing
    monkeypatch.setattr(egl, "load_library", lambda *names: library)
    with mc.HeadlessWindow((1, 1)) as window:
        assert not window.context._reset_status
        assert mc.GL.version >= (4, 5)
        window.output.clear((1, 0, 0))
        assert window.read() == b"\xff\0\0\xff"
