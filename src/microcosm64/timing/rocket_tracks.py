"""Values over time that are drawn in GNU Rocket's editor."""

import logging
from bisect import bisect_right
from math import inf
from pathlib import Path

from microcosm64 import checks
from microcosm64.assets import asset
from microcosm64.errors import ArgumentError, suggestion
from microcosm64.formats.rocket import ROWS_PER_SECOND, read_tracks
from microcosm64.paths import StrPath, beside, caller_file, shown

log = logging.getLogger(__name__)


USUAL_BPM = 120


class Tracks:
    """Rocket's tracks. `Tracks("sync")` reads sync.rocket or sync_*.track, whichever is newer.

    With neither it starts empty. They run at `rows_per_second`, if it is given. Otherwise the tempo
    is `bpm`, or else the show's score's, the file's, or 120 with a warning; and there are
    `rows_per_beat`, or else as many as the file says, or 8.
    """

    def __init__(
        self,
        path: StrPath,
        *,
        bpm: float | None = None,
        rows_per_beat: float | None = None,
        rows_per_second: float | None = None,
    ) -> None:
        checks.number("bpm", 1 if bpm is None else bpm, 1, 1000)
        checks.number("rows_per_beat", 1 if rows_per_beat is None else rows_per_beat, 1, 1000)
        if __debug__:
            self._has_warned = False
            if rows_per_second is not None:
                checks.number("rows_per_second", rows_per_second, *ROWS_PER_SECOND)
                if bpm or rows_per_beat:
                    raise ArgumentError("give rows_per_second, or bpm and rows_per_beat: not both")
        self._path, self._bpm, self._rate = beside(caller_file(), path), bpm, rows_per_second
        self._keys, self._stored_bpm, stored_rows = asset(path, lambda: read_tracks(self._path))
        self._rows_per_beat = rows_per_beat or stored_rows

    @property
    def rows_per_second(self) -> float:
        return self._rate or (self._bpm or self._stored_bpm or USUAL_BPM) / 60 * self._rows_per_beat

    def at(self, name: str, time: float) -> float:
        """A track's value. It is 0 with no keys, and outside its keys the nearest one holds."""
        if __debug__ and name not in self._keys and any(self._keys.values()):
            hint = suggestion(name, self._keys)
            log.warning("%s has no track %r, so it is 0%s", shown(self._path), name, hint)
        keys = self._keys.setdefault(name, [])  # which tells the editor that it is wanted
        if __debug__ and keys and not (self._rate or self._bpm or self._stored_bpm):
            self._warn_of_the_tempo()
        row = time * self.rows_per_second
        following = bisect_right(keys, (row + 1e-9, inf))  # a frame that falls on a step is past it
        if following in (0, len(keys)):
            return keys[max(following - 1, 0)][1] if keys else 0.0
        (start, before, kind), (end, after, _) = keys[following - 1 : following + 1]
        t = (row - start) / (end - start)
        return before + (after - before) * (0, t, t * t * (3 - 2 * t), t * t)[kind]

    def _warn_of_the_tempo(self) -> None:
        if not self._has_warned:
            self._has_warned = True
            name = shown(self._path)
            if self._path.suffix.lower() != ".rocket":
                name += ".rocket" if Path(f"{self._path}.rocket").is_file() else "_*.track"
            log.warning(
                "%s has no tempo, so %g rows a second are assumed (%d bpm, %g rows a beat): give "
                "a lone shader --rows-per-second N or #pragma microcosm rows_per_second(N), or "
                "give Tracks rows_per_second=N",
                *(name, self.rows_per_second, USUAL_BPM, self._rows_per_beat),
            )
