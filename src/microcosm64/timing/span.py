"""A stretch of show time."""

from typing import NamedTuple

MAX_TIME_S = 1e7
"""About 116 days."""


class Span(NamedTuple):
    """From `start` up to `end`, in seconds. A name lets the command line refer to its start."""

    start: float
    end: float
    name: str = ""
