"""`frames`: a film as NumPy arrays."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError, brief
from microcosm64.show.show import Show
from microcosm64.tools.film.recorder import Average, FrameSettings, Recorder, offscreen_window
from microcosm64.tools.film.schedule import FrameSchedule
from microcosm64.tools.option_values import Rate, Time, parse_rate, parse_time
from microcosm64.tools.sources.source import DEFAULT_SOURCE, Playable, load, use_tweaks_of

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

_Run = tuple[FrameSchedule, range]
"""Frames that follow one another, after one pre-roll."""


def frames(
    source: Playable = DEFAULT_SOURCE,
    *,
    size: tuple[int, int] = (1280, 720),
    fps: Rate = 60,
    start: Time = 0.0,
    duration: Time | None = None,
    frames: int | None = None,
    at: Iterable[Time] | None = None,
    scale: float = 100,
    samples: int = 1,
    shutter: float = 0.5,
    average: Average = "display",
    dtype: DTypeLike = "uint8",
    alpha: bool = False,
) -> Generator[NDArray[Any], None, None]:
    """The frames that `render` would give, or else the stills `at` those times, from one load.

    Each is a new array of display colour, shaped (height, width, 3), with the top row first.
    With `alpha` it has a fourth channel, of straight alpha. `dtype` is uint8, or float32, which is
    not rounded and has white at 1. No other window can open until the last frame has been taken, or
    the generator is closed.
    """
    rate = parse_rate(fps)
    settings = FrameSettings(
        size=size,
        fps=float(rate),
        scale=scale,
        samples=samples,
        shutter=shutter,
        average=average,
        is_deep=_is_float(dtype),
        alpha=alpha,
    )
    checks.size(size)
    show = load(source)
    if at is None:
        film = FrameSchedule.of(show, rate, start, duration, frames)
        return _drawn(show, settings, ((film, chunk) for chunk in film.chunks()))
    if start or duration is not None or frames is not None:
        raise ArgumentError("give at, or else start with duration or frames")
    if isinstance(at, str) or not isinstance(at, Iterable):
        raise ArgumentError(f"at must be a list of times, not {brief(at)}")
    stills = [FrameSchedule(parse_time("at", time, show), rate, 1) for time in at]
    return _drawn(show, settings, ((still, range(1)) for still in stills))


def _is_float(dtype: Any) -> bool:
    import numpy as np

    try:
        name = np.dtype(dtype).name
    except TypeError:
        name = dtype
    checks.choice("dtype", name, ("uint8", "float32"))
    return bool(name == "float32")


def _drawn(
    show: Show, settings: FrameSettings, runs: Iterator[_Run]
) -> Generator[NDArray[Any], None, None]:
    import numpy as np

    shape = *settings.size[::-1], 4
    use_tweaks_of(show)  # another source may have been loaded since this one was
    with offscreen_window(), Recorder(show, settings) as recorder:
        picture = recorder._picture
        for schedule, numbers in runs:
            recorder.lead_in(schedule.pre_roll(numbers))
            for time in schedule.times(numbers):
                data = recorder.frame(time)
                pixels: NDArray[Any]
                if settings.is_deep:  # whose data is rounded to 16 bits
                    pixels = np.reshape(picture.color.read(), shape)[::-1]
                else:
                    pixels = np.frombuffer(data, np.uint8).reshape(shape)
                yield pixels[..., : 4 if settings.alpha else 3].copy()
                use_tweaks_of(show)
