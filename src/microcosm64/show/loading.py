"""What is on the screen while a show loads."""

from collections.abc import Callable

from microcosm64.gl.table import GL
from microcosm64.gl.target import Surface
from microcosm64.platform.window import Window

Loading = Callable[[Surface, float], object]
"""Draws into the window's surface, given how much has loaded, from 0 to 1."""


def draw_progress_bar(output: Surface, done: float) -> None:
    """By clearing rectangles, so that it needs no shader and can come before any."""
    width, height = output.size
    GL.Enable(GL.SCISSOR_TEST)
    for share, grey in (1, 0.15), (done, 0.8):
        GL.Scissor(width // 3, height // 2, int(width * share / 3), height // 200 + 1)
        output.clear((grey, grey, grey))
    GL.Disable(GL.SCISSOR_TEST)


class Progress:
    """Counts the steps of a load, and shows each in the window."""

    def __init__(self, window: Window, steps: int, loading: Loading | None) -> None:
        self._window, self._steps, self._done = window, steps, 0
        self._loading = loading or draw_progress_bar

    def step(self) -> None:
        self._window.output.clear()
        self._loading(self._window.output, self._done / self._steps)
        self._window.swap()
        self._done += 1
