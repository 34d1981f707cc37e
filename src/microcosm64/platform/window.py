"""What every window does, whichever backend is behind it."""

from abc import abstractmethod
from typing import NamedTuple

from microcosm64 import checks
from microcosm64.errors import WindowError
from microcosm64.gl.context import Closing, Context
from microcosm64.gl.target import Surface
from microcosm64.packing import FEATURES, report


class Mouse(NamedTuple):
    """The pointer and its left button. Places are in framebuffer pixels from the bottom left."""

    position: tuple[float, float] = (0.0, 0.0)
    down: bool = False
    pressed: bool = False
    """True only on the first frame of a press."""
    drag_start: tuple[float, float] | None = None
    """Where the latest press began. None before the first."""
    drag_end: tuple[float, float] = (0.0, 0.0)
    """Where the pointer last was with the button down."""


class Window(Closing):
    """An OpenGL context, somewhere to draw, and input. One window is open at a time.

    Keys are named "a" to "z", "0" to "9", "space", "escape", "enter", "tab", "left", "right",
    "up", "down", "page_up", "page_down", "shift" and "ctrl".
    """

    output: Surface
    """Where the finished picture goes."""
    context: Context

    def __init__(self, size: tuple[int, int]) -> None:
        checks.size(size)
        if __debug__:
            report("window")
            if Context.current:
                raise WindowError("another window is open: close that one first")
        self.keys: frozenset[str] = frozenset()
        """The keys that are held."""
        self.key_presses: list[str] = []
        """The keys that went down during the last `poll`, in order. Auto-repeat is left out."""
        self.mouse = Mouse()
        self._button_is_down = False
        self._wants_to_close = False
        self._is_open = True

    @property
    def size(self) -> tuple[int, int]:
        """The framebuffer's size in pixels."""
        return self.output.size

    def poll(self) -> bool:
        """Take in the events that are waiting. False once the user has closed it or pressed Esc."""
        self._require_open()
        self.key_presses = []
        if FEATURES.mouse:
            self.mouse = self.mouse._replace(pressed=False)
            self._take_events()
            # A click that came and went between two polls still counts as down for one frame.
            self.mouse = self.mouse._replace(down=self._button_is_down or self.mouse.pressed)
        else:
            self._take_events()
        return not self._wants_to_close

    def swap(self) -> None:
        """Show what was drawn. With vsync, this waits for the display."""
        self._require_open()
        self._present()
        self.context._check_for_reset()

    def read(self) -> bytearray:
        """What was drawn since the last `swap`, as RGBA8, top row first."""
        self._require_open()
        return self.output.read()

    def close(self) -> None:
        """Close the window, and with it every OpenGL object."""
        if self._is_open:
            self._is_open = False
            if Context.current:
                Context.current.close()
            self._destroy()

    def _require_open(self) -> None:
        if __debug__ and not self._is_open:
            raise WindowError("the window has been closed")

    def _on_key(self, name: str, is_down: bool) -> None:
        if is_down and name not in self.keys:
            self.key_presses.append(name)
            self._wants_to_close |= name == "escape"
        self.keys = self.keys | {name} if is_down else self.keys - {name}

    def _on_pointer(self, x_px: int, y_from_top_px: int) -> None:
        position = float(x_px), float(self.size[1] - 1 - y_from_top_px)
        drag_end = position if self._button_is_down else self.mouse.drag_end
        self.mouse = self.mouse._replace(position=position, drag_end=drag_end)

    def _on_button(self, is_down: bool) -> None:
        self._button_is_down = is_down
        if is_down:
            here = self.mouse.position
            self.mouse = self.mouse._replace(pressed=True, drag_start=here, drag_end=here)

    @abstractmethod
    def _take_events(self) -> None: ...

    @abstractmethod
    def _present(self) -> None: ...

    @abstractmethod
    def _destroy(self) -> None:
        """Give back what the backend holds, even if it got only part of the way to opening."""
