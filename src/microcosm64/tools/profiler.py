"""`profile`: a show's frames under the stopwatch."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from microcosm64.gl.target import Target
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.tools.film.contact_sheet import key_moments
from microcosm64.tools.film.recorder import FrameSettings, offscreen_window
from microcosm64.tools.option_values import Time
from microcosm64.tools.sources.source import DEFAULT_SOURCE, Playable, load
from microcosm64.tools.stopwatch import Pass, Stopwatch

WARM_UP_FRAMES, TIMED_FRAMES = 3, 5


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
    FrameSettings(size=size, scale=scale)
    show = load(source)
    moments = []
    times = key_moments(show, at)
    with offscreen_window(), LoadedShow(show, scale) as loaded:
        output, stopwatch = Target(size), Stopwatch(wait)
        for time in times:
            span, frames = show.span_at(time), []
            first = max(
                time - (WARM_UP_FRAMES + TIMED_FRAMES - 1) / 60, span.start if span else time
            )
            for number in range(WARM_UP_FRAMES + TIMED_FRAMES):
                draw = partial(loaded.draw, output, FrameInfo(time=first + number / 60))
                frames.append(Moment(time, stopwatch.measure(draw)))
            timed = sorted(frames[WARM_UP_FRAMES:], key=lambda each: each.python_ms + each.gpu_ms)
            moments.append(timed[TIMED_FRAMES // 2])
    return moments
