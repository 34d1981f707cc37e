"""What the benchmarks share."""

import statistics
from dataclasses import dataclass


@dataclass
class Row:
    what: str
    unit: str
    ours: float
    baseline: float
    at_least: float | None = None
    at_most: float | None = None

    @property
    def is_met(self):
        return (self.at_least or 0) <= self.ours / self.baseline <= (self.at_most or float("inf"))

    def __str__(self):
        target = f"at least {self.at_least}" if self.at_least else f"at most {self.at_most}"
        cells = (
            self.what,
            *(f"{value:.3g} {self.unit}" for value in (self.ours, self.baseline)),
            f"{self.ours / self.baseline:.2f}",
            target if self.is_met else f"{target}: MISSED",
        )
        return f"| {' | '.join(cells)} |"


def in_turns(measure, sides, rounds=5):
    """Each side's median. They take turns, so that a busy spell of the machine hits both."""
    results = [[measure(side) for side in sides] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*results, strict=True)]
