"""Rocket's tracks, written as they are played. Memory stays flat, and a crash loses a second."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from microcosm64.formats import rocket
from microcosm64.formats.performance import BPM, CONTROLS, ROWS_PER_BEAT
from microcosm64.formats.rocket import Key

STEP, LINEAR = 0, 1
_MOST_KEYS_IN_DOCUMENT = 100_000
_OFF_LINE = 1e-3


class RecordedTracks:
    def __init__(self, folder: Path) -> None:
        self._base = folder / CONTROLS
        self._waiting: dict[str, list[Key]] = defaultdict(list)
        self._last: dict[str, Key] = {}
        self._lines: dict[str, tuple[Key, float]] = {}
        """By track: the latest point of the line that it is on, and that line's slope."""
        self._count = 0
        rocket.write_document(self._base, {}, BPM, ROWS_PER_BEAT)

    def __contains__(self, name: str) -> bool:
        return name in self._last

    def add(self, name: str, keys: Iterable[Key]) -> None:
        for row, value, kind in keys:
            row = max(row, self._last[name][0] if name in self else 0)
            self._last[name] = key = row, float(value), kind
            self._waiting[name].append(key)
            self._count += 1

    def hold(self, name: str, row: int, value: float) -> None:
        """It has this value from that row on."""
        if name not in self or self._last[name][1] != value:
            self.add(name, [(row, value, STEP)])

    def glide(self, name: str, row: int, value: float) -> None:
        """It passes through this value. Only the corners of its path become keys."""
        if name not in self:
            self.add(name, [(row, value, LINEAR)])
        end, slope = self._lines.get(name, (self._last[name], 0.0))
        start = self._last[name]
        if row > end[0]:
            if abs(start[1] + slope * (row - start[0]) - value) > _OFF_LINE:
                self.add(name, [end] * (end != start))
                slope = (value - end[1]) / (row - end[0])
            self._lines[name] = (row, value, LINEAR), slope

    def jump(self, name: str, row: int, before: float, after: float) -> None:
        """It glides up to that row, and starts there from another value."""
        self.glide(name, row - 1, before)
        self.add(name, [(row - 1, before, STEP), (row, after, LINEAR)])
        self._lines.pop(name, None)

    def flush(self) -> None:
        while self._waiting:
            rocket.append_keys(self._base, *self._waiting.popitem())

    def close(self) -> None:
        """The editor opens only a document, so that gets the keys too, unless they are too many."""
        for name, (end, _) in self._lines.items():
            self.add(name, [end])
        self.flush()
        if self._count <= _MOST_KEYS_IN_DOCUMENT:
            rocket.write_document(self._base, *rocket.read_tracks(self._base))
