"""What the benchmarks share."""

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
        target = target if self.at_least or self.at_most else "none"
        cells = (
            self.what,
            *(
                f"{v:{',.0f' if v >= 1000 else '.4g'}} {self.unit}".rstrip()
                for v in (self.ours, self.baseline)
            ),
            f"{self.ours / self.baseline:.2f}",
            target if self.is_met else f"{target}: MISSED",
        )
        return f"| {' | '.join(cells)} |"


def in_turns(measure, sides, rounds=7):
    """Both sides' results from the round whose ratio is the median.

    A shared machine's speed drifts by a third within minutes, so only neighbours are compared.
    """
    results = [[measure(side) for side in sides] for _ in range(rounds)]
    return sorted(results, key=lambda pair: pair[0] / pair[1])[rounds // 2]
