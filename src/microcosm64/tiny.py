"""One fragment shader in a window, with the set-up hidden.

    tiny.open(1280, 720, "demo")
    tiny.shader("in vec2 uv; out vec4 o; uniform float t; void main() { o = vec4(uv, sin(t), 1); }")
    while tiny.running():
        tiny.uniform("t", tiny.time())
        tiny.quad()
        tiny.swap()
    tiny.close()

With no window and no loop, `show = tiny.shader(...)` is a show that every command takes.
"""

import logging
import sys
from pathlib import Path
from time import perf_counter
from typing import Any

from microcosm64.compilers.glsl.parts import StagePart
from microcosm64.errors import ArgumentError, ShaderError, WindowError
from microcosm64.gl.program import Program
from microcosm64.gl.shader_code import parts_of
from microcosm64.gl.unset_uniforms import warn_of_unset
from microcosm64.paths import caller_file
from microcosm64.platform.headless import HeadlessWindow
from microcosm64.platform.wayland import is_wayland_only
from microcosm64.platform.window import Window
from microcosm64.platform.x11 import X11Window
from microcosm64.show.frame import Frame
from microcosm64.show.show import Scene, Show

__all__ = ["close", "open", "quad", "running", "shader", "size", "swap", "time", "uniform"]

log = logging.getLogger(__name__)

_window: Window | None = None
_opened_at = 0.0
_current: "_Shader | None" = None


class _Shader(Scene):
    """As a scene, it sets `float t` and `vec2 resolution` for a shader that has them."""

    def __init__(self, parts: list[StagePart]) -> None:
        self._parts = parts
        self.program: Program | None = None
        self.uniforms: dict[str, Any] = {}

    def load(self) -> None:
        self.program = Program(self._parts)

    def draw(self, frame: Frame) -> None:
        assert self.program
        known = {"t": frame.time, "resolution": frame.size}
        supplied = {name: value for name, value in known.items() if name in self.program}
        self.program.draw(frame.target, **(self.uniforms | supplied))
        if __debug__:
            warn_of_unset(self.program, ["mc_jitter_uv"], "use t, resolution or tiny.uniform()")


def open(width: int, height: int, title: str = "MICROCOSM", *, headless: bool = False) -> Window:
    """Open a window, and start the clock."""
    global _window, _opened_at, _current
    if headless and sys.platform == "linux":
        _window = HeadlessWindow((width, height))
    elif sys.platform == "linux" and not is_wayland_only():
        _window = X11Window((width, height), title)
    else:
        from microcosm64.platform.glfw_window import GlfwWindow

        _window = GlfwWindow((width, height), title, vsync=not headless, visible=not headless)
    _opened_at, _current = perf_counter(), None
    return _window


def close() -> None:
    """Close the window."""
    global _window, _current
    if _window:
        _window.close()
    _window = _current = None


def running() -> bool:
    """Take in events. False once the window has been closed or Esc pressed."""
    return _open_window().poll()


def time() -> float:
    """Seconds since `open`."""
    _open_window()
    return perf_counter() - _opened_at


def size() -> tuple[int, int]:
    """The framebuffer's size in pixels."""
    return _open_window().size


def shader(
    fragment: str | Path, *, library: str | Path | None = None, duration: float | None = None
) -> Show:
    """Make a shader current, and give it as a show. A str is GLSL, and a Path is a file of it.

    `library` goes in front. If the shader does not build and there is one already, the error is
    logged and the old one stays, so that a typo never blanks the window.
    """
    global _current
    codes = [fragment] if library is None else [library, fragment]
    scene = _Shader(parts_of(codes, caller_file(), is_text=True))
    show = Show(scene, duration=duration)
    if _window and _window._is_open:
        try:
            scene.load()
        except ShaderError as error:
            if not _current:
                raise
            log.error("%s", error)
            return show
        if _current and _current.program:
            _current.program.close()
    _current = scene
    return show


def uniform(name: str, *values: Any) -> None:
    """Set a uniform of the current shader, of any type: `uniform("tint", 1.0, 0.5, 0.2)`."""
    current = _current_shader()
    value = values[0] if len(values) == 1 else values
    if _window and current.program:
        current.program[name] = value
    current.uniforms[name] = value


def quad() -> None:
    """Cover the window with the current shader."""
    window, program = _open_window(), _current_shader().program
    assert program
    program.draw(window.output)
    if __debug__:
        warn_of_unset(program, ["mc_jitter_uv"], "call tiny.uniform() before tiny.quad()")


def swap() -> None:
    """Show the frame."""
    _open_window().swap()


def _open_window() -> Window:
    if not _window:
        raise WindowError("there is no window: call tiny.open() first")
    return _window


def _current_shader() -> _Shader:
    if not _current:
        raise ArgumentError("there is no shader: call tiny.shader() first, after any tiny.open()")
    return _current
