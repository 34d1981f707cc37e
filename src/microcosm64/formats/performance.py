"""A recorded performance: a folder with a wav, and Rocket's tracks for all that was moved."""

from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from microcosm64.errors import SourceError
from microcosm64.formats.rocket import read_tracks
from microcosm64.paths import shown

CONTROLS, SOUND = "controls", "sound.wav"
BPM, ROWS_PER_BEAT = 120, 120
ROWS_PER_SECOND = BPM / 60 * ROWS_PER_BEAT

# A tweak's track is named for its file and itself. These are the others.
RUNNING, HAS_INPUT, FADE_S = "performance:running", "performance:input", "performance:fade_s"
BEAT = "beat"
MEMBER, MOUSE, KEY = "set:", "mouse:", "key:"
"""Each is followed by a name. A member's or a key's track is 1 while that is on."""


class Performance(NamedTuple):
    folder: Path
    tracks: frozenset[str]
    duration: float
    members: list[tuple[float, float, str]]
    """When each of a set's members came on, when it had faded out, and its name."""

    @property
    def sound(self) -> Path | None:
        return self.folder / SOUND if (self.folder / SOUND).is_file() else None


def read_performance(folder: Path) -> Performance:
    tracks, bpm, rows_per_beat = read_tracks(folder / CONTROLS)
    if not tracks.get(RUNNING) or not bpm:
        raise SourceError(f"{shown(folder)} holds no performance: make one with play --record")
    row_s = 60 / bpm / rows_per_beat
    # One that was cut off has no key for its end.
    last_row = max(keys[-1][0] for keys in tracks.values() if keys)
    end = (tracks[RUNNING][-1][0] if tracks[RUNNING][1:] else last_row + 1) * row_s
    switches = sorted(
        (row * row_s, name.removeprefix(MEMBER))
        for name, keys in tracks.items()
        if name.startswith(MEMBER)
        for row, is_on, _ in keys
        if is_on and row * row_s < end
    )
    fade_s = max((value for _, value, _ in tracks.get(FADE_S, ())), default=0)
    starts = [0.0, *(time for time, _ in switches[1:]), end, end]
    members = [
        (start, min(following + fade_s, after), name)
        for (start, following), after, (_, name) in zip(
            pairwise(starts), starts[2:], switches, strict=False
        )
        if start < following
    ]
    return Performance(folder, frozenset(tracks), end, members)
