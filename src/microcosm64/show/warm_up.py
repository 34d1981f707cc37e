"""Frames that nobody sees. A driver finishes a program at its first draw, which would stutter."""

import logging
from collections.abc import Callable
from math import sqrt
from time import perf_counter

from microcosm64.gl.table import GL
from microcosm64.gl.target import Surface
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.show.loading import Progress
from microcosm64.timing.span import Span

log = logging.getLogger(__name__)

Now = Callable[[], float]

_SLOW_S, _AIM_S = 0.021, 0.014
"""At 60 frames a second: what counts as too slow, and what a lowered scale aims at."""
_LEAST_SCALE = 25
_WORTH_IT = 0.85
"""A lower scale is kept only if a frame then takes under this share of the time."""
_HOPELESS_S = 1.0
"""Far more than a driver takes over one program, so such a frame is not timed again."""


def warm_up(
    loaded: LoadedShow,
    output: Surface,
    may_lower_scale: bool,
    now: Now = perf_counter,
    progress: Progress | None = None,
) -> None:
    for span in loaded.show.scenes:
        if isinstance(progress, Progress) and may_lower_scale:
            _try_least_scale(loaded, output, span, now)
        for time in loaded.show._warm_up_times(span):
            loaded.draw(output, FrameInfo(time=time))
            # A slow machine gets its scale lowered at once, and the rest of the warm-up is cheap.
            is_timed = may_lower_scale and loaded.lowered.get(span) != _LEAST_SCALE
            if is_timed or (not may_lower_scale and time == span.start):  # for the TAA's program
                took_s = _frame_s(loaded, output, time, now)
                if is_timed and took_s > _SLOW_S:
                    _lower_scale(loaded, output, span, time, took_s, now)
            if isinstance(progress, Progress):
                progress.step()
        if span in loaded.lowered:
            name, advice = span.name or "the scene", "to keep up: --scale chooses another"
            log.info("%s is drawn at %d%% %s", name, loaded.lowered[span], advice)
    loaded.forget()
    output.clear()


def _try_least_scale(loaded: LoadedShow, output: Surface, span: Span, now: Now) -> None:
    """Spare a machine that is too slow even at the least scale from trying the whole one."""
    loaded.lowered[span] = _LEAST_SCALE
    loaded.draw(output, FrameInfo(time=span.start))
    least_s = _frame_s(loaded, output, span.start, now)
    loaded.lowered[span] = 3 * _LEAST_SCALE
    # If an earlier scene was lowered, that is known to help here, and needs no second trial.
    if least_s > _SLOW_S and (
        len(loaded.lowered) > 1 or least_s < _WORTH_IT * _frame_s(loaded, output, span.start, now)
    ):
        loaded.lowered[span] = _LEAST_SCALE
    else:
        del loaded.lowered[span]


def _frame_s(loaded: LoadedShow, output: Surface, time: float, now: Now) -> float:
    """The quicker of two frames that have history. The first may meet the TAA's program."""
    marks = []
    for step in 1, 2:
        GL.Finish()
        began = now()
        loaded.draw(output, FrameInfo(time=time + step * 1e-4))
        GL.Finish()
        marks.append(now() - began)
        if marks[0] > _HOPELESS_S:
            break
    return min(marks)


def _lower_scale(
    loaded: LoadedShow, output: Surface, span: Span, time: float, took_s: float, now: Now
) -> None:
    before, asked = dict(loaded.lowered), loaded.scale_of(span, output.size)
    loaded.lowered[span] = max(round(asked * sqrt(_AIM_S / took_s)), _LEAST_SCALE)
    if _frame_s(loaded, output, time, now) > _WORTH_IT * took_s:
        loaded.lowered = before  # its time is not spent on pixels
