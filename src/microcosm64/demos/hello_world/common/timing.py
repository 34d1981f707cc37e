"""Envelopes that hang on the score's names. Their lengths are in bars."""

from bisect import bisect
from collections.abc import Sequence
from math import exp, sin

import microcosm64 as mc

from ..score import SCORE


def bars_since(frame: mc.Frame, cue: str) -> float:
    """Negative before the cue."""
    return frame.bar - SCORE.bar(cue)


def ease(frame: mc.Frame, cue: str, zero_at: float, one_at: float) -> float:
    """From 0 to 1, between two numbers of bars after a cue. They may come in either order."""
    return mc.smoothstep(zero_at, one_at, bars_since(frame, cue))


def hop(times: Sequence[float], time: float) -> tuple[int, float, float]:
    """The last of `times` to have come, the share of the way to the next, and how long that is."""
    index = bisect(times, time, 1, len(times) - 1) - 1
    length_s = times[index + 1] - times[index]
    return index, mc.phase(time, times[index], length_s), length_s


def wobble(since_s: float) -> float:
    """The squash of a jelly that landed that long ago."""
    return 0.3 * exp(-6 * since_s) * sin(min(since_s, 9) * 22 + 1)
