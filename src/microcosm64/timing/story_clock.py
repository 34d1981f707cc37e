"""A clock for choreography, which the show plays stretched."""

from collections.abc import Mapping
from itertools import pairwise

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.timing.score import Score, When

_EASE_BARS = 0.25
"""The pace changes evenly from this long before a part's boundary until this long after it."""


class StoryClock:
    """`marks` gives the story's bar at two or more moments of the score: `{"dive": 0, 44: 7}`.

    The first and last pace hold outside them. A story bar is `bar_s` story seconds long, or as
    long as the score's.
    """

    def __init__(
        self, score: Score, marks: Mapping[When, float], bar_s: float | None = None
    ) -> None:
        self._score, self.bar_s = score, score.bar_s if bar_s is None else bar_s
        checks.positive("bar_s", self.bar_s)
        checks.kind("marks", marks, Mapping)
        checks.whole("the number of marks", len(marks), 2, 10_000)
        checks.vector("the marks' story bars", list(marks.values()), len(marks))
        points = [(score.bar(when), story) for when, story in marks.items()]
        self._first = points[0]
        self._paces: list[tuple[float, float]] = []
        for (start, story_start), (end, story_end) in pairwise(points):
            if end <= start or story_end <= story_start:
                raise ArgumentError(f"marks must go forwards, and the one at bar {end:g} does not")
            self._paces.append((start, (story_end - story_start) / (end - start)))

    def at(self, show_time: float) -> float:
        """Story seconds: the integral of the eased pace."""
        bar = self._score.bars_at(show_time)
        story = self._first[1] + (bar - self._first[0]) * self._paces[0][1]
        for (_, before), (boundary, after) in pairwise(self._paces):
            past = bar - boundary
            if past < _EASE_BARS:
                past = max(past + _EASE_BARS, 0) ** 2 / (4 * _EASE_BARS)
            story += (after - before) * past
        return story * self.bar_s

    def show_time(self, story_time: float) -> float:
        """The inverse of `at`, by bisection."""
        time, step = 0.0, 2.0**24
        while step > 1e-10:
            time += step if self.at(time) < story_time else -step
            step /= 2
        return time
