"""Sizes, times and frame rates, as people type them."""

import re
from fractions import Fraction

from microcosm64 import checks
from microcosm64.errors import ArgumentError, suggestion
from microcosm64.show.show import Show
from microcosm64.timing.span import MAX_TIME_S, Span

Time = float | str
"""Seconds, "m:ss.s", or the name of a span, a section or a cue."""
Rate = float | Fraction | str
"""Frames a second: 60, 59.94 or "30000/1001"."""

MAX_FPS = 1000
MAX_POSTER_SIDE_PX = 65536


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(-?\d{1,9})\s*[xX\u00d7]\s*(-?\d{1,9})\s*", text)
    if not match:
        raise ArgumentError(f"a size is WIDTHxHEIGHT, such as 1280x720, not {text!r}")
    size = int(match[1]), int(match[2])
    checks.size(size, most=MAX_POSTER_SIDE_PX)
    return size


def parse_rate(rate: Rate) -> Fraction:
    """The rate exactly as it is written: 59.94 is 2997/50, and not the nearest float."""
    match = re.fullmatch(
        r"(\d{1,9}\.?\d{0,20}|\.\d{1,20})(?:/0*([1-9]\d{0,8}))?", str(rate).strip()
    )
    if not match:
        raise ArgumentError(f"fps is a number or a ratio, such as 60 or 30000/1001, not {rate!r}")
    fps = Fraction(match[1]) / int(match[2] or 1)
    checks.number("fps", float(fps), 1 / 100, MAX_FPS)
    return fps.limit_denominator(65535)  # containers hold a rate as two small integers


def parse_time(name: str, time: Time, show: Show) -> float:
    """A moment of `show` in seconds. A span's name stands for its start."""
    span = _span_called(time, show)
    seconds = span.start if span else _seconds(name, time, show)
    checks.number(f"{name} (in seconds)", seconds, 0, show.duration or MAX_TIME_S)
    return float(seconds)


def parse_duration(time: Time, show: Show) -> float:
    """A length in seconds. A span's name stands for its length."""
    span = _span_called(time, show)
    if span and span.end == span.start:
        raise ArgumentError(f"duration cannot be {time!r}, which is a cue and has no length")
    seconds = span.end - span.start if span else _seconds("duration", time, show)
    checks.number("duration (in seconds)", seconds, 1e-6, MAX_TIME_S)
    return float(seconds)


def place_name(show: Show, time: float) -> str:
    """The section that a time is in or, with no score, its span's name."""
    span = show.span_at(time)
    return show.score.section_at(time) if show.score else span.name if span else ""


def _span_called(time: Time, show: Show) -> Span | None:
    # A number stays a number, even in a set whose files are called 1.frag and 2.frag.
    if not isinstance(time, str) or re.fullmatch(r"[\d.:\s]*", time):
        return None
    wanted = time.strip().casefold()
    return next((span for span in _named(show) if span.name.casefold() == wanted), None)


def _named(show: Show) -> list[Span]:
    """The score's sections and cues, and then the spans that have a name."""
    spans = []
    if score := show.score:
        for name in score.marks:
            time = score.time(name)
            spans.append(score.span(name) if name in score.sections else Span(time, time, name))
    return spans + [span for span in show.scenes if span.name]


def _seconds(name: str, time: Time, show: Show) -> float:
    if not isinstance(time, str):
        return time
    match = re.fullmatch(r"(\d{1,9}):([0-5]?\d(?:\.\d*)?)|(-?(?:\d+\.?\d*|\.\d+))", time.strip())
    if not match:
        names = ", ".join(dict.fromkeys(span.name for span in _named(show)))
        forms = f"seconds, m:ss.s or one of {names}" if names else "seconds or m:ss.s"
        hint = suggestion(time, (span.name for span in _named(show)))
        raise ArgumentError(f"{name} must be {forms}, not {time!r}{hint}")
    return float(match[3]) if match[3] else int(match[1]) * 60 + float(match[2])
