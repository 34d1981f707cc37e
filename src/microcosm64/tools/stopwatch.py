"""Where a frame's time goes, pass by pass.

It wraps the function table, so the runtime has no part in it. The GPU is waited for after each
draw, which gives each pass its own time, and makes their sum somewhat more than a real frame's.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from time import perf_counter
from typing import Any, NamedTuple

from microcosm64.gl.context import current_context
from microcosm64.gl.program import BaseProgram
from microcosm64.gl.table import GL, Table, _Entry

_DRAWS = "DrawArrays", "DrawArraysInstanced", "DrawElementsInstanced", "DispatchCompute"
_OTHER_WORK = {
    "Clear": "clear",
    "ClearBufferfv": "clear",
    "BlitFramebuffer": "copy",
    "GenerateMipmap": "mipmaps",
}


Call = tuple[str, Any, float, float]
"""A function's name and arguments, and the clock before and after it."""


class Pass(NamedTuple):
    name: str
    """Its fragment or compute shader's files."""
    draws: int
    python_ms: float
    """The time outside OpenGL since the pass before."""
    gpu_ms: float
    """The time inside OpenGL, the driver's included."""


class Stopwatch:
    """For the window that is open. Without `wait`, the GPU is waited for only at a frame's end."""

    def __init__(self, wait: bool = True) -> None:
        self._calls: list[Call] = []
        self._plain = {
            name: getattr(GL, name)
            for name, entry in vars(Table).items()
            if isinstance(entry, _Entry) and entry._since <= GL.version
        }
        self._timed = {n: _timed(n, each, self._calls, wait) for n, each in self._plain.items()}
        self._overhead_s = _wrapping_cost()

    def measure(self, draw: Callable[[], object]) -> list[Pass]:
        self._calls.clear()
        vars(GL).update(self._timed)
        try:
            began = perf_counter()
            draw()
            GL.Finish()
            self._calls.append(("", (), perf_counter(), perf_counter()))
        finally:
            vars(GL).update(self._plain)
        return _passes(self._calls, began, self._overhead_s)


def _timed(
    name: str, function: Callable[..., Any], calls: list[Call], wait: bool
) -> Callable[..., Any]:
    finish = GL.resolve("glFinish", None) if wait and name in (*_DRAWS, *_OTHER_WORK) else None

    def call(*arguments: Any) -> Any:
        began = perf_counter()
        result = function(*arguments)
        if finish:
            finish()
        calls.append((name, arguments, began, perf_counter()))
        return result

    return call


def _wrapping_cost() -> float:
    """The least time between one timed call and the next, which is ours and not the show's."""
    calls: list[Call] = []
    nothing = _timed("", int, calls, False)
    for _ in range(200):
        nothing()
    return min(later[2] - earlier[3] for earlier, later in pairwise(calls))


def _name_of(program: BaseProgram) -> str:
    pieces = next(iter(program._source._stages.values()))
    return " + ".join(dict.fromkeys(piece.file.name for piece in pieces))


def _passes(calls: list[Call], clock: float, overhead_s: float) -> list[Pass]:
    programs = (each for each in current_context().resources if isinstance(each, BaseProgram))
    names = {(program.handle,): _name_of(program) for program in programs}
    totals: defaultdict[str, list[float]] = defaultdict(lambda: [0, 0.0, 0.0])
    program, python_s, gpu_s = "", 0.0, 0.0
    for function, arguments, began, ended in calls:
        python_s, gpu_s, clock = (
            python_s + max(began - clock - overhead_s, 0),
            gpu_s + ended - began,
            ended,
        )
        if function == "UseProgram":
            program = names.get(arguments, "a program that is gone")
        name = (
            program if function in _DRAWS else _OTHER_WORK.get(function) if function else "the rest"
        )
        if name:
            draws, python_ms, gpu_ms = totals[name]
            totals[name] = [
                draws + bool(function),
                python_ms + 1000 * python_s,
                gpu_ms + 1000 * gpu_s,
            ]
            python_s = gpu_s = 0.0
    return [Pass(name, int(draws), *times) for name, (draws, *times) in totals.items()]
