"""Each failure's advice fits the system. `sys.platform` is set, and the failure is a real one."""

import ctypes
import re
import sys

import glfw
import pytest

import microcosm64 as mc
from microcosm64 import tiny
from microcosm64.platform import install_advice
from microcosm64.platform.glfw_window import GlfwWindow

LINUX_WORDS = r"DISPLAY|\bapt\b|Debian|asound"


def no_display(monkeypatch):
    for name in "DISPLAY", "WAYLAND_DISPLAY":
        monkeypatch.delenv(name, raising=False)
    GlfwWindow((8, 8))


def no_driver(monkeypatch):
    monkeypatch.setattr(glfw, "create_window", lambda *arguments: None)
    GlfwWindow((8, 8))


def no_egl(monkeypatch):
    load = ctypes.CDLL
    monkeypatch.setattr(ctypes, "CDLL", lambda name: load(f"absent-{name}"))
    mc.HeadlessWindow((8, 8))


def no_x11(monkeypatch):
    load = ctypes.CDLL
    monkeypatch.setattr(ctypes, "CDLL", lambda name: load(f"absent-{name}"))
    mc.X11Window((8, 8))


def no_sound(monkeypatch):
    raise mc.WindowError(install_advice.for_sound())


SYSTEMS = "linux", "win32", "darwin"
WORDS = {
    no_display: ("DISPLAY is unset", "no desktop", "no desktop"),
    no_driver: ("apt install libegl-mesa0", "GPU's maker", "macOS"),
    no_egl: ("apt install libegl1", "tiny.open", "tiny.open"),
    no_x11: ("apt install libx11-6", "tiny.open", "tiny.open"),
    no_sound: ("pipewire-alsa", "Settings > System > Sound", "System Settings > Sound"),
}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("fail", WORDS)
def test_advice_fits_the_system(fail, system, desktop, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        with pytest.raises(mc.WindowError, match=WORDS[fail][SYSTEMS.index(system)]) as caught:
            fail(patch)
    assert bool(re.search(LINUX_WORDS, str(caught.value))) == (system == "linux")


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_tiny_opens_as_advised_even_headless(system, desktop, monkeypatch):
    monkeypatch.setattr(sys, "platform", system)
    with tiny.open(2, 1, headless=True) as window:
        assert isinstance(window, GlfwWindow)
        tiny.shader("out vec4 o; void main() { o = vec4(0, 1, 0, 1); }")
        tiny.quad()
        assert window.read() == b"\0\xff\0\xff" * 2
    tiny.close()
