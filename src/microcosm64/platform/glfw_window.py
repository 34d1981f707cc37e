"""The editing window, on glfw: X11, Wayland, Windows and macOS."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any, cast

from microcosm64.errors import WindowError
from microcosm64.gl.context import Context
from microcosm64.gl.table import Lookup
from microcosm64.gl.target import Screen, Target
from microcosm64.platform import install_advice, wayland
from microcosm64.platform.gl_api import GL_VERSIONS, is_software
from microcosm64.platform.window import Window


@contextmanager
def _choosing_glfws_library() -> Iterator[None]:
    """It has one for X11 and one for Wayland, and goes by XDG_SESSION_TYPE, which may be unset."""
    key = "PYGLFW_LIBRARY_VARIANT"
    displays = {"x11": os.environ.get("DISPLAY"), "wayland": os.environ.get("WAYLAND_DISPLAY")}
    usable = [variant for variant, display in displays.items() if display]
    is_ours = len(usable) == 1 and key not in os.environ
    if is_ours:
        os.environ[key] = usable[0]
    try:
        yield
    finally:
        if is_ours:
            del os.environ[key]


with _choosing_glfws_library():
    import glfw

_lookup = cast(Lookup, glfw.get_proc_address)

# Digits go by their place, which is the same on every layout. Letters go by what they type.
_KEY_NAMES = {
    glfw.KEY_SPACE: "space",
    glfw.KEY_TAB: "tab",
    glfw.KEY_ENTER: "enter",
    glfw.KEY_ESCAPE: "escape",
    glfw.KEY_LEFT: "left",
    glfw.KEY_RIGHT: "right",
    glfw.KEY_UP: "up",
    glfw.KEY_DOWN: "down",
    glfw.KEY_PAGE_UP: "page_up",
    glfw.KEY_PAGE_DOWN: "page_down",
    **dict.fromkeys((glfw.KEY_LEFT_SHIFT, glfw.KEY_RIGHT_SHIFT), "shift"),
    **dict.fromkeys((glfw.KEY_LEFT_CONTROL, glfw.KEY_RIGHT_CONTROL), "ctrl"),
    glfw.KEY_COMMA: "comma",
    glfw.KEY_PERIOD: "period",
    glfw.KEY_F12: "f12",
    **{glfw.KEY_0 + digit: str(digit) for digit in range(10)},
}


class GlfwWindow(Window):
    """`size` is in the desktop's units. On a HiDPI screen the framebuffer has more pixels."""

    def __init__(
        self,
        size: tuple[int, int],
        title: str = "MICROCOSM",
        *,
        fullscreen: bool = False,
        vsync: bool = True,
        visible: bool = True,
    ) -> None:
        super().__init__(size)
        self._complaint, self._is_fullscreen = "", fullscreen
        self.scroll = 0.0
        """How far the wheel turned during the last `poll`."""
        self.clicks: list[tuple[tuple[float, float], bool]] = []
        """Where the button went down or up during it. A slow frame may hold several."""
        self._events: list[tuple[Callable[..., None], tuple[Any, ...]]] = []
        """What glfw has reported since the last `poll`, each with its handler."""
        self._polling = Lock()
        glfw.set_error_callback(self._on_error)
        _require_a_seat()
        if not glfw.init():
            raise WindowError(install_advice.for_display())
        try:
            self._window = window = self._create(size, _printable(title), fullscreen, visible)
            glfw.make_context_current(window)
            glfw.swap_interval(int(vsync))
            self.show_pointer(False)
            glfw.set_scroll_callback(window, self._queued(self._on_glfw_scroll))
            glfw.set_key_callback(window, self._queued(self._on_glfw_key))
            glfw.set_cursor_pos_callback(window, self._queued(self._on_glfw_pointer))
            glfw.set_mouse_button_callback(window, self._queued(self._on_glfw_button))
            self.context = Context(_lookup)
            # A hidden window need not keep what is drawn into it.
            self.output = Screen(size) if visible else Target(size)
            self._measure()
        except BaseException:
            self.close()
            raise

    def set_title(self, title: str) -> None:
        glfw.set_window_title(self._window, _printable(title))

    @property
    def zoom(self) -> float:
        """How much larger than usual the desktop wants text."""
        return float(glfw.get_window_content_scale(self._window)[1])

    def show_pointer(self, is_needed: bool) -> None:
        """Unless it is needed, it is hidden on a full screen."""
        mode = glfw.CURSOR_HIDDEN if self._is_fullscreen and not is_needed else glfw.CURSOR_NORMAL
        glfw.set_input_mode(self._window, glfw.CURSOR, mode)

    def is_closing(self) -> bool:
        """Whether `poll` would give False. It keeps the events, so it may be asked in mid-frame."""
        if self._polling.acquire(blocking=False):
            try:
                if self._is_open:
                    glfw.poll_events()
                    self._wants_to_close |= bool(glfw.window_should_close(self._window))
                for handler, (_, key, *rest) in self._events:
                    is_press = handler == self._on_glfw_key and rest[1] == glfw.PRESS
                    self._wants_to_close |= is_press and key == glfw.KEY_ESCAPE
            finally:
                self._polling.release()
        return self._wants_to_close

    def _queued(self, handler: Callable[..., None]) -> Callable[..., None]:
        return lambda *event: self._events.append((handler, event))

    def _create(self, size: tuple[int, int], title: str, fullscreen: bool, visible: bool) -> Any:
        monitor = glfw.get_primary_monitor() if fullscreen else None
        if monitor:
            size = glfw.get_video_mode(monitor).size
        for api in _context_apis():
            if window := _window_with(api, size, title, monitor, visible):
                return window
        problem = f"cannot open an OpenGL 3.3 window ({self._complaint})"
        raise WindowError(f"{problem}: {install_advice.for_driver()}")

    def _measure(self) -> None:
        if isinstance(self.output, Screen):
            width, height = glfw.get_framebuffer_size(self._window)
            self.output.size = max(width, 1), max(height, 1)  # a minimised window has no pixels

    def _on_error(self, code: int, description: Any) -> None:
        self._complaint = description.decode(errors="replace")

    def _on_glfw_key(self, window: Any, key: int, scancode: int, action: int, mods: int) -> None:
        name = _KEY_NAMES.get(key) or glfw.get_key_name(key, scancode) or ""
        if key in _KEY_NAMES or (name.isascii() and name.isalnum()):
            self._on_key(name, action != glfw.RELEASE)

    def _on_glfw_pointer(self, window: Any, x: float, y: float) -> None:
        self._measure()
        width, height = (max(side, 1) for side in glfw.get_window_size(window))
        self._on_pointer(int(x * self.size[0] // width), int(y * self.size[1] // height))

    def _on_glfw_button(self, window: Any, button: int, action: int, mods: int) -> None:
        if button == glfw.MOUSE_BUTTON_LEFT:
            self._on_button(action == glfw.PRESS)
            self.clicks.append((self.mouse.position, action == glfw.PRESS))

    def _on_glfw_scroll(self, window: Any, across: float, up: float) -> None:
        self.scroll += up

    def _take_events(self) -> None:
        self.scroll, self.clicks = 0.0, []
        with self._polling:
            glfw.poll_events()
            events, self._events = self._events, []
        for handler, event in events:
            handler(*event)
        self._measure()
        self._wants_to_close |= bool(glfw.window_should_close(self._window))

    def _present(self) -> None:
        glfw.swap_buffers(self._window)

    def _destroy(self) -> None:
        with self._polling:
            glfw.terminate()


def _require_a_seat() -> None:
    """glfw 3.4 crashes as it starts on a compositor that has none."""
    offered = wayland.interfaces() if "Wayland" in str(glfw.get_version_string()) else None
    if offered and "wl_seat" not in offered:
        raise WindowError(
            "the Wayland compositor has no seat (a keyboard or a mouse), which a window needs: "
            "run this on a desktop, or render a film"
        )


def _context_apis() -> list[int]:
    """Best first. As for `X11Window`, a GPU comes before software, and then EGL before GLX."""
    if sys.platform != "linux":
        return [glfw.NATIVE_CONTEXT_API]
    apis = [glfw.EGL_CONTEXT_API, glfw.NATIVE_CONTEXT_API]
    gpu = next(filter(_reaches_a_gpu, apis), None)
    return [gpu] if gpu else apis


def _reaches_a_gpu(api: int) -> bool:
    if not (window := _window_with(api, (1, 1), "", None, visible=False)):
        return False
    glfw.make_context_current(window)
    is_gpu = bool(glfw.get_current_context()) and not is_software(_lookup)
    glfw.destroy_window(window)
    return is_gpu


def _window_with(api: int, size: tuple[int, int], title: str, monitor: Any, visible: bool) -> Any:
    """One with the best context that `api` gives, or None."""
    for major, minor in GL_VERSIONS:
        for robustness in glfw.LOSE_CONTEXT_ON_RESET, glfw.NO_ROBUSTNESS:
            hints = {
                glfw.CONTEXT_CREATION_API: api,
                glfw.CONTEXT_VERSION_MAJOR: major,
                glfw.CONTEXT_VERSION_MINOR: minor,
                glfw.CONTEXT_ROBUSTNESS: robustness,
                glfw.OPENGL_PROFILE: glfw.OPENGL_CORE_PROFILE,
                glfw.OPENGL_FORWARD_COMPAT: sys.platform == "darwin",
                glfw.VISIBLE: visible,
                glfw.AUTO_ICONIFY: False,  # stay up while the author types on another screen
                glfw.ALPHA_BITS: 0,  # or a compositor may let the desktop show through
                glfw.DEPTH_BITS: 0,
                glfw.STENCIL_BITS: 0,
            }
            for hint, value in hints.items():
                glfw.window_hint(hint, value)
            if window := glfw.create_window(*size, title, monitor, None):
                return window
    return None


def _printable(title: str) -> str:
    """A file's name need not be valid Unicode, but a title must."""
    return title.encode(errors="replace").decode()
