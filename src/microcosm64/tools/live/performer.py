"""Takes in all the live devices once a frame, and hands on what they ask for."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from time import perf_counter
from typing import Any, TypeVar

from microcosm64.audio.song import Song
from microcosm64.errors import OutputError
from microcosm64.formats.performance import BEAT
from microcosm64.formats.rocket import Key
from microcosm64.formats.tweaks import Tweak
from microcosm64.gl.context import Closing
from microcosm64.show.frame import FrameInfo
from microcosm64.show.show import Show
from microcosm64.tools.live.beat import LiveBeat
from microcosm64.tools.live.controls import Controls
from microcosm64.tools.live.keyboard import CONTROL, NOTE_OFF, NOTE_ON, PROGRAM, Keyboard
from microcosm64.tools.live.live_analysis import LiveAnalysis
from microcosm64.tools.live.midi_input import MidiInput
from microcosm64.tools.live.osc_input import OscInput
from microcosm64.tools.live.recording import Recording, require_empty
from microcosm64.tools.live.sample_ring import SampleRing
from microcosm64.tools.live.sound_input import SoundInput

log = logging.getLogger(__name__)

_T = TypeVar("_T")
SONG_POSITION, CLOCK, START, CONTINUE, STOP = 0xF2, 0xF8, 0xFA, 0xFB, 0xFC
_LEAST_BUDGET_S, _BUDGET_SHARE = 0.001, 0.06
"""Each device's messages may take this share of a frame. Any more wait for the next."""


class Performer(Closing):
    """It opens only what it is given a name for. An empty name stands for the default."""

    def __init__(
        self,
        sound: str | None = None,
        midi: str | None = None,
        osc: str | None = None,
        record: Path | None = None,
        fade_s: float = 0.0,
        mute: bool = False,
    ) -> None:
        if record:
            require_empty(record)
        with ExitStack() as stack:
            self._sound = None if sound is None else stack.enter_context(SoundInput(sound))
            self.midi = None if midi is None else stack.enter_context(MidiInput(midi))
            self._osc = None if osc is None else stack.enter_context(OscInput(osc))
            self._devices = stack.pop_all()
        self._heard = LiveAnalysis(self._sound.ring) if self._sound else None
        self.controls, self.beat = Controls(self._on_move), LiveBeat()
        self.recording: Recording | None = None
        self._record_into, self._fade_s = record, fade_s
        self._keyboard: Keyboard | None = None
        self._notes = SampleRing() if self.midi and not mute else None
        self._beat_keys: list[Key] = []
        self._zero_at = self._updated_at = perf_counter()
        """When show time was 0, had it always run at full speed."""

    def update(
        self, show: Show, time: float, names: Sequence[str], index: int
    ) -> tuple[int, float] | None:
        """Before a frame. Gives any member of the set that was asked for, and when that was."""
        now = perf_counter()
        budget_s = max(_BUDGET_SHARE * min(now - self._updated_at, 1), _LEAST_BUDGET_S)
        self._show, self._zero_at, self._updated_at = show, now - time, now
        self._names, self._index = names, index
        self._asked: tuple[int, float] | None = None
        if self._record_into:
            self.recording = Recording(self._record_into, bool(self._sound), self._fade_s)
            self._record_into = None
            if names[1:]:
                self.recording.note_member(names[index], 0)
        self._follow_song(show, time)
        for at, message in _within(budget_s, self.midi.messages) if self.midi else ():
            self._take_midi(message, at)
        for at, osc in _within(budget_s, self._osc.messages) if self._osc else ():
            if osc:
                self._take_osc(*osc, at)
        return self._asked

    def attach(self, show: Show, time: float) -> None:
        """Let it hear the input, and follow the beat."""
        show._input = self._heard or show._input
        if self.beat.is_set:
            show._beat_at, self._beat_keys[:] = self._beat_at, [(0, self._beat_at(time), 0)]
            if show.tracks and not show.tracks._keys.get(BEAT):
                show.tracks._has_warned |= not any(show.tracks._keys.values())  # of its tempo
                show.tracks._keys[BEAT] = self._beat_keys

    def tap(self, at: float) -> None:
        score = self._show.score
        now = self.beat.at(at) if self.beat.is_set else self._own_beat(at - self._zero_at)
        self.beat.tap(at, now, score.beats_per_bar if score else 4)

    def record_frame(self, show: Show, info: FrameInfo, size: tuple[int, int]) -> None:
        """After a frame. If the recording cannot go on, the show still does."""
        if not (recording := self.recording):
            return
        try:
            if self.beat.is_set:
                recording.note_beat(info.time, self._beat_at, self._own_beat(info.time))
            if show.tracks:
                recording.note_tracks(show.tracks)
            recording.note_frame(info, size)
            if self._sound:
                recording.note_sound(None, [self._sound.ring], self._zero_at)
            else:
                rings = [self._notes] if self._notes and self._keyboard else []
                recording.note_sound(show.music, rings, self._zero_at)
            if recording.is_full or info.time == show.duration:
                self._end_recording()
        except OutputError as error:
            self.recording = None
            log.error("the recording has stopped: %s", error)

    def close(self) -> None:
        with self._devices:
            if self._keyboard:
                self._keyboard.close()
            self._end_recording()
            self.controls.save()

    def _end_recording(self) -> None:
        recording, self.recording = self.recording, None
        if recording:
            recording.close()

    def _beat_at(self, time: float) -> float:
        return self.beat.at(self._zero_at + time)

    def _own_beat(self, time: float) -> float:
        return time / self._show.score.beat_s if self._show.score else 0.0

    def _on_move(self, tweak: Tweak, at: float) -> None:
        if self.recording:
            self.recording.note_tweak(tweak, at - self._zero_at)

    def _follow_song(self, show: Show, time: float) -> None:
        song = show.music if isinstance(show.music, Song) else None
        if self._notes and song is not (self._keyboard and self._keyboard.song):
            if self._keyboard:
                self._keyboard.close()
            self._keyboard = Keyboard(song, time, self._notes) if song else None

    def _take_midi(self, message: list[int], at: float) -> None:
        status, first, second = (*message, 0, 0, 0)[:3]
        kind = status & 0xF0
        if status == CLOCK:
            self.beat.tick(at)
        elif status in (SONG_POSITION, START, CONTINUE, STOP):
            if status != SONG_POSITION:
                self.beat.run(at, status != STOP)
            if status in (SONG_POSITION, START):
                self.beat.locate(at, first + 128 * second)
        elif kind == CONTROL and self.controls.turn(status % 16 + 1, first, second / 127, at):
            pass
        elif kind == PROGRAM and self._names[1:]:
            self._ask_for(first, at)
        elif kind in (NOTE_OFF, NOTE_ON, CONTROL, PROGRAM) and self._keyboard:
            self._keyboard.messages.append([status, first, second])

    def _take_osc(self, address: str, arguments: list[Any], at: float) -> None:
        first = arguments[0] if arguments else 1
        if address in ("/beat/tap", "/set/next", "/set/previous") and not first:
            pass  # a button's release
        elif address == "/beat/tap":
            self.tap(at)
        elif address in ("/set/next", "/set/previous"):
            step = 1 if address == "/set/next" else -1
            self._ask_for((self._index + step) % max(len(self._names), 1), at)
        elif address == "/set/member" and first in self._names:
            self._ask_for(self._names.index(first), at)
        elif address == "/set/member":
            self._ask_for(int(first) - 1 if first in range(1, len(self._names) + 1) else -1, at)
        else:
            self.controls.take_osc(address, arguments, at)

    def _ask_for(self, index: int, at: float) -> None:
        if self._names[1:] and 0 <= index < len(self._names):
            self._index, self._asked = index, (index, at - self._zero_at)
        else:
            self.controls.warn("a message asked for a member that this set does not have")


def _within(budget_s: float, messages: Callable[[], Iterator[_T]]) -> Iterator[_T]:
    end = perf_counter() + budget_s
    for message in messages():
        yield message
        if perf_counter() > end:
            return
