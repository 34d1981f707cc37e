"""Which particles may be alive at a time. The work does not grow with their number."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import ceil, floor

from microcosm64.math.random import hash2
from microcosm64.show.frame import Frame

Births = list[tuple[float, float, int, int]]
"""Runs of particles, oldest first: the first one's age, the time from one birth to the next, how
many there are, and the first one's number."""

_NUMBERS = 2**23
"""A particle's number wraps at this, so that a float32 holds it. As in particle.vert."""


def stream_at(time: float, count: int, life_s: float, start: float, end: float) -> Births:
    """Particle n is born at n intervals. Ages are worked out here, in double precision."""
    interval = life_s / count
    newest = min(floor(time / interval), ceil(end / interval) - 1)
    oldest = max(floor(time / interval) - count + 1, ceil(start / interval))
    run = time - oldest * interval, interval, newest - oldest + 1, oldest % _NUMBERS
    return [run] * (oldest <= newest)


def bursts_at(
    frame: Frame,
    bursts: str | Sequence[float],
    count: int,
    life_s: float,
    burst_s: float,
    start: float,
    end: float,
) -> Births:
    """A burst's numbers come from its time, so it is the same whatever else is in the list."""
    now = frame.show_time + 1e-9
    since = max(now - life_s - burst_s, start)
    if isinstance(bursts, str):
        notes = frame._song.notes(bursts)
        recent = notes[bisect_left(notes, (since,)) : bisect_right(notes, (now,))]
        events = [(note.time, note.pitch, ceil(count * note.velocity)) for note in recent]
    else:
        events = sorted((time, 0.0, count) for time in bursts if since <= time <= now)
    return [
        (now - time, burst_s / size, size, hash2(round(time * 1e4), round(pitch)) % _NUMBERS)
        for time, pitch, size in events
        if size and time < end
    ]
