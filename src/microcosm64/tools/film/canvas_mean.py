"""The canvas of a frame whose sub-frames are averaged before the tone map, and so before it."""

from microcosm64.gl.program import Program
from microcosm64.gl.state import DrawState
from microcosm64.gl.target import Surface, Target
from microcosm64.render.canvas.canvas import Canvas
from microcosm64.tools.film.float_targets import ADD

_CLEAR = 0, 0, 0, 0


class CanvasMean:
    def __init__(self) -> None:
        self._one, self._sum = Target((1, 1), "rgba32f"), Target((1, 1), "rgba32f")
        self._weighted = Program("weighted.frag")
        self.is_empty = True

    def add(self, canvas: Canvas, size: tuple[int, int]) -> None:
        self._one.resize(size)
        self._one.clear(_CLEAR)
        canvas._lay_over(self._one)
        if self.is_empty:
            self._sum.resize(size)
            self._sum.clear(_CLEAR)
        self.is_empty = False
        self._draw(self._one, self._sum, ADD, 1)

    def lay_over(self, output: Surface, count: int) -> None:
        if not self.is_empty:
            self._draw(self._sum, output, DrawState(blend="premultiplied"), count)

    def _draw(self, picture: Target, into: Surface, state: DrawState, count: int) -> None:
        values = {"weight": 1 / count, "most": count, "power_before": 1, "power_after": 1}
        self._weighted.draw(into, state, picture=picture, **values)
