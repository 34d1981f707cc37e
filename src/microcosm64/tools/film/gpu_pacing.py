"""Hands the GPU its work in pieces that are too short for the system's watchdog.

A driver gathers draws into one batch until something waits for them, and Windows resets a GPU
whose batch takes 2 s. So this waits after a bounded number of pixels, and cuts a larger
full-screen pass into strips with the scissor, which changes no pixel. It wraps the function table,
so it also sees what a scene draws within one frame, such as a feedback shader's replay.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from microcosm64.gl.context import current_context
from microcosm64.gl.table import GL, sint

PIECE_PX = 2**21
"""The most that is shaded between two waits. One pass of 1920x1080 just fits."""
MESH_COVERAGE = 1 / 32
"""The share of its target that a mesh is taken to cover. Cutting one would repeat its vertices."""

_VIEWPORT, _SCISSOR_BOX = 0x0BA2, 0x0C10


class Pacer:
    """For the window that is open."""

    def __init__(self) -> None:
        self._queued_px = 0.0

    @contextmanager
    def pacing(self) -> Iterator[None]:
        """Pace every draw inside the block, and wait for the last."""
        names = "DrawArrays", "DrawArraysInstanced", "DrawElementsInstanced"
        plain = {name: getattr(GL, name) for name in names}
        vars(GL).update({name: partial(self._draw, draw) for name, draw in plain.items()})
        try:
            yield
        finally:
            vars(GL).update(plain)
        self.wait()

    def wait(self) -> None:
        GL.Finish()
        self._queued_px = 0

    def _draw(self, draw: Callable[..., None], *arguments: Any) -> None:
        surface = current_context().surface
        width, height = surface.size if surface else (1, 1)
        is_full_screen = arguments == (GL.TRIANGLES, 0, 3)
        if is_full_screen and width * height > PIECE_PX:
            self._in_strips(partial(draw, *arguments), width)
        else:
            self._queue(width * height * (1 if is_full_screen else MESH_COVERAGE))
            draw(*arguments)

    def _in_strips(self, draw: Callable[[], None], surface_width: int) -> None:
        # A production may have set a scissor of its own.
        was_on, old_box = GL.integer(GL.SCISSOR_TEST), _box(_SCISSOR_BOX)
        left, bottom, width, height = old_box if was_on else _box(_VIEWPORT)
        strip_rows = max(PIECE_PX // surface_width, 1)
        GL.Enable(GL.SCISSOR_TEST)
        for done in range(0, height, strip_rows):
            rows = min(strip_rows, height - done)
            self._queue(surface_width * rows)
            GL.Scissor(left, bottom + done, width, rows)
            draw()
        GL.Scissor(*old_box)
        if not was_on:
            GL.Disable(GL.SCISSOR_TEST)

    def _queue(self, pixels: float) -> None:
        if self._queued_px + pixels > PIECE_PX:
            self.wait()
        self._queued_px += pixels


def _box(name: int) -> list[int]:
    """Left, bottom, width and height."""
    box = (sint * 4)()
    GL.GetIntegerv(name, box)
    return list(box)
