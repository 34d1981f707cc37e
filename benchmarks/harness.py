"""What the benchmarks share."""

import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
RELEASE = "a06d63c"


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


@contextmanager
def released_sources():
    """A folder with the `src` and the `examples` of version 0.1.0."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "src", "examples"], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        yield Path(folder)


def in_turns(measure, sides, rounds=7):
    """Both sides' results from the round whose ratio is the median.

    A shared machine's speed drifts by a third within minutes, so only neighbours are compared.
    """
    results = [[measure(side) for side in sides] for _ in range(rounds)]
    return sorted(results, key=lambda pair: pair[0] / pair[1])[rounds // 2]
