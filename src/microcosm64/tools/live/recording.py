"""`play --record`: keeps the sound, and every control's movement."""

import logging
import shlex
from collections.abc import Callable, Sequence
from pathlib import Path

from microcosm64.audio.music import MAX_MUSIC_S, Music
from microcosm64.errors import OutputError
from microcosm64.files.staging import writing
from microcosm64.formats import performance, tweaks
from microcosm64.formats.performance import BEAT, KEY, MEMBER, ROWS_PER_SECOND, RUNNING, SOUND
from microcosm64.formats.tweaks import Tweak
from microcosm64.gl.context import Closing
from microcosm64.paths import shown
from microcosm64.show.frame import FrameInfo
from microcosm64.timing.rocket_tracks import Tracks
from microcosm64.tools.live.recorded_sound import RecordedSound
from microcosm64.tools.live.recorded_tracks import RecordedTracks
from microcosm64.tools.live.sample_ring import SampleRing
from microcosm64.tools.sources.replay import MOUSE_TRACKS, mouse_as_numbers

log = logging.getLogger(__name__)

_SOUND_LAG_S = 0.25
"""Sound is written this late, by when a device has surely handed it over."""
_FLUSH_S = 1.0


def require_empty(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise OutputError(f"cannot record into {shown(folder)}: name a new or an empty folder")


def row_at(time: float) -> int:
    """Rounded down, so that a film's frame at that very time has what happened."""
    return int(max(time, 0) * ROWS_PER_SECOND + 1e-6)


class Recording(Closing):
    """All its times are show times."""

    def __init__(self, folder: Path, has_input: bool, fade_s: float) -> None:
        self._folder = folder
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            self._tracks = RecordedTracks(folder)
        self._tracks.hold(performance.FADE_S, 0, fade_s)
        if has_input:
            self._tracks.hold(performance.HAS_INPUT, 0, 1)
        self._sound: RecordedSound | None = None
        self._last_sound: tuple[Music | None, Sequence[SampleRing], float] = None, (), 0.0
        self._start: float | None = None
        self._time = self._flushed_at = 0.0
        self._events: dict[str, float] = {}
        self._heard: set[str] = set()
        """The events that were noted when their messages came, since the last frame."""
        self._on: set[str] = set()

    @property
    def is_full(self) -> bool:
        return self._time >= MAX_MUSIC_S - 1

    def note_tweak(self, tweak: Tweak, time: float) -> None:
        row, value = row_at(time), tweak.value
        if tweak.form == "event":
            self._note_event(tweak.tracks[0], row, bool(value))
            self._heard.add(tweak.tracks[0])
            return
        for name, number in zip(tweak.tracks, value if tweak.tracks[1:] else [value], strict=True):
            self._tracks.hold(name, row, number)

    def note_switch(self, prefix: str, names: set[str], time: float) -> None:
        """Of the tracks that start with `prefix`, only these are now on."""
        now = {prefix + name for name in names}
        before = {name for name in self._on if name.startswith(prefix)}
        for name in now ^ before:
            if name not in self._tracks and row_at(time):
                self._tracks.hold(name, 0, 0)
            self._tracks.hold(name, row_at(time), name in now)
        self._on ^= now ^ before

    def note_member(self, name: str, time: float) -> None:
        self.note_switch(MEMBER, {name}, time)

    def note_beat(self, time: float, beat_at: Callable[[float], float], before: float) -> None:
        """`before` is what the beat would be, had nobody set it."""
        row = row_at(time)
        if BEAT not in self._tracks:
            self._tracks.glide(BEAT, 0, 0)
            self._tracks.glide(BEAT, row - 1, before)
        self._tracks.glide(BEAT, row, beat_at(row / ROWS_PER_SECOND))

    def note_tracks(self, own: Tracks) -> None:
        """The show's own go in whole, so that the recording is all that a film needs."""
        for name, keys in own._keys.items():
            if name not in self._tracks:
                scale = ROWS_PER_SECOND / own.rows_per_second
                self._tracks.add(name, ((int(row * scale + 1e-6), *rest) for row, *rest in keys))  # type: ignore[misc]

    def note_frame(self, info: FrameInfo, size: tuple[int, int]) -> None:
        self._time = time = info.time
        if self._start is None:
            self._start = time
            self._tracks.hold(RUNNING, row_at(time), 1)
        for tweak in [*tweaks.declared.values()]:
            if tweak.tracks[0] not in self._heard:
                self.note_tweak(tweak, time)
        self._heard.clear()
        self.note_switch(KEY, {*info.keys}, time)
        for name, number in zip(MOUSE_TRACKS, mouse_as_numbers(info.mouse, size), strict=True):
            self._tracks.hold(name, row_at(time), number)
        if time - self._flushed_at > _FLUSH_S:
            self._flushed_at = time
            with writing(self._folder):
                self._tracks.flush()

    def note_sound(self, music: Music | None, rings: Sequence[SampleRing], zero_at: float) -> None:
        self._last_sound = music, rings, zero_at
        with writing(self._folder / SOUND):
            if not self._sound and (music or rings):
                self._sound = RecordedSound(self._folder / SOUND)
                self._sound.write_until(self._time, None, (), zero_at)
            if self._sound:
                self._sound.write_until(self._time - _SOUND_LAG_S, *self._last_sound)

    def close(self) -> None:
        self._tracks.hold(RUNNING, row_at(self._time) + 1, 0)
        with writing(self._folder):
            if self._sound:
                self._sound.write_until(self._time + 1 / ROWS_PER_SECOND, *self._last_sound)
                self._sound.close()
            self._tracks.close()
        start = f" --start {self._start:g}" if self._start else ""
        flags = f"--performance {shlex.quote(shown(self._folder))}{start}"
        log.info(
            "recorded %.1f s: to film it, give render %s", self._time - (self._start or 0), flags
        )

    def _note_event(self, name: str, row: int, has_happened: bool) -> None:
        """Its track is the time since it last happened, so any film has it for one frame."""
        last, time = self._events.get(name), row / ROWS_PER_SECOND
        since = 1 if last is None else time - last
        if has_happened and since:
            self._tracks.jump(name, row, since - 1 / ROWS_PER_SECOND, 0)
            self._events[name] = time
        else:
            self._tracks.glide(name, row, since)
