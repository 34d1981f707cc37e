"""`profile`: where a frame's time goes.

It wraps the function table, so the runtime has no part in it. The GPU is waited for after each
draw, which gives each pass its own time, and makes their sum somewhat more than a real frame's.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from time import perf_counter
from typing import Any, NamedTuple

from microcosm64.gl.context import current_context
from microcosm64.gl.program import BaseProgram
from microcosm64.gl.table import GL, Table, _Entry
from microcosm64.gl.target import Target
from microcosm64.show.frame import Tick
from microcosm64.show.stage import Stage
from microcosm64.tools.film.contact_sheet import key_moments
from microcosm64.tools.film.recorder import Exposure, offscreen_window
from microcosm64.tools.notation import Time
from microcosm64.tools.sources.source import DEFAULT_SOURCE, Playable, load

WARM_UP_FRAMES, TIMED_FRAMES = 3, 5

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
    """Its fragment or compute shader's file."""
    draws: int
    python_ms: float
    """The time outside OpenGL since the pass before."""
    gpu_ms: float
    """The time inside OpenGL, the driver's included."""


class Moment(NamedTuple):
    time: float
    passes: list[Pass]

    @property
    def python_ms(self) -> float:
        return sum(each.python_ms for each in self.passes)

    @property
    def gpu_ms(self) -> float:
        return sum(each.gpu_ms for each in self.passes)


def profile(
    source: Playable = DEFAULT_SOURCE,
    *,
    at: Time | Sequence[Time] | None = None,
    size: tuple[int, int] = (1280, 720),
    scale: float = 100,
    wait: bool = True,
) -> list[Moment]:
    """Time a few frames up to each moment, and give the median frame's passes in their order.

    Without `wait`, the GPU is waited for only at a frame's end, as in real play. Its time then
    lands on later passes, but Python's is not swollen by starting each pass with cold caches.
    """
    Exposure(size=size, scale=scale)
    show = load(source)
    moments = []
    times = key_moments(show, at)
    with offscreen_window(), _timed_table(wait) as calls, Stage(show, scale) as stage:
        output, overhead_s = Target(size), _wrapping_cost()
        for time in times:
            span, frames = show.span_at(time), []
            first = max(
                time - (WARM_UP_FRAMES + TIMED_FRAMES - 1) / 60, span.start if span else time
            )
            for number in range(WARM_UP_FRAMES + TIMED_FRAMES):
                calls.clear()
                began = perf_counter()
                stage.draw(output, Tick(time=first + number / 60))
                GL.Finish()
                calls.append(("", (), perf_counter(), perf_counter()))
                frames.append(Moment(time, _passes(calls, began, overhead_s)))
            timed = sorted(frames[WARM_UP_FRAMES:], key=lambda each: each.python_ms + each.gpu_ms)
            moments.append(timed[TIMED_FRAMES // 2])
    return moments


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


@contextmanager
def _timed_table(wait: bool) -> Iterator[list[Call]]:
    """Gives a list, to which each call through the table is added."""
    calls: list[Call] = []
    entries = {
        name: getattr(GL, name)
        for name, entry in vars(Table).items()
        if isinstance(entry, _Entry) and entry._since <= GL.version
    }
    vars(GL).update(
        {name: _timed(name, function, calls, wait) for name, function in entries.items()}
    )
    try:
        yield calls
    finally:
        vars(GL).update(entries)


def _wrapping_cost() -> float:
    """The least time between one timed call and the next, which is ours and not the show's."""
    calls: list[Call] = []
    nothing = _timed("", int, calls, False)
    for _ in range(200):
        nothing()
    return min(later[2] - earlier[3] for earlier, later in pairwise(calls))


def _passes(calls: list[Call], clock: float, overhead_s: float) -> list[Pass]:
    programs = (each for each in current_context().resources if isinstance(each, BaseProgram))
    names = {(program.handle,): program._recipe.main_file.name for program in programs}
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
