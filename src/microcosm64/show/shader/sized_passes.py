"""Buffers as other tools than Shadertoy have them: of any size, of 8 bits, or on a quad."""

from contextlib import suppress
from math import ceil, floor, fmod, sqrt
from operator import add, mul, sub, truediv
from typing import Any

from microcosm64.formats import tweaks
from microcosm64.gl.context import current_context
from microcosm64.gl.program import Program
from microcosm64.gl.state import DrawState
from microcosm64.gl.table import GL
from microcosm64.gl.target import ColorFormat
from microcosm64.gl.texture import Filter
from microcosm64.show.frame import Frame
from microcosm64.show.shader.passes import BufferPass


def evaluate(expression: Any, frame: Frame) -> Any:
    """See `Expression` in formats/shadertoy/description.py."""
    if type(expression) is str:
        return frame.size[expression == "HEIGHT"]
    if type(expression) is float:
        return expression
    name, *operands = expression
    if name == "$":
        track, value, is_replayed = operands
        if __debug__:
            value = tweaks.value_with_track(track, value)
        return frame.track(track) if is_replayed else value
    functions: dict[str, Any] = {
        "+": add,
        "-": sub,
        "*": mul,
        "/": truediv,
        "%": fmod,
        "pow": pow,
        "sqrt": sqrt,
        "floor": floor,
        "ceil": ceil,
        "round": round,
        "abs": abs,
        "min": min,
        "max": max,
    }
    return float(functions[name](*(float(evaluate(each, frame)) for each in operands)))


class SizedPass(BufferPass):
    """`size` is two expressions. A side that comes to under 1, or to no number, is 1."""

    def __init__(self, program: Program, filter: Filter, format: ColorFormat, size: Any) -> None:
        super().__init__(program, filter, format)
        self._size = size

    def update(self, frame: Frame) -> None:
        sides = [1, 1]
        for axis in range(2):
            with suppress(ArithmeticError, ValueError, TypeError):
                sides[axis] = max(round(evaluate(self._size[axis], frame)), 1)
        self._resize((sides[0], sides[1]))

    def draw(self, uniforms: dict[str, Any]) -> None:
        self._back.clear((0, 0, 0, 0))  # for what it discards or leaves uncovered
        self._cover(uniforms | {"iResolution": (*self._back.size, 1)})
        self._swap()

    def _cover(self, uniforms: dict[str, Any]) -> None:
        self.program.draw(self._back, **uniforms)


class QuadPass(SizedPass):
    """For a vertex shader of the author's, which expects the frame's own four corners."""

    def _cover(self, uniforms: dict[str, Any]) -> None:
        self.program._begin_draw(self._back, DrawState(), uniforms)
        GL.BindVertexArray(current_context().empty_vertex_array)
        GL.DrawArrays(GL.TRIANGLE_STRIP, 0, 4)
