"""A MIDI keyboard on a song's instruments."""

import logging
from collections import deque
from copy import copy
from threading import Event, Thread

import numpy as np

from microcosm64.audio.arrange import Note
from microcosm64.audio.mixer import CHUNK_FRAMES
from microcosm64.audio.song import Song
from microcosm64.audio.synth import Synth
from microcosm64.audio.units import Voice
from microcosm64.gl.context import Closing
from microcosm64.platform.sink import SAMPLE_RATE
from microcosm64.tools.live.libraries import library
from microcosm64.tools.live.sample_ring import SampleRing

log = logging.getLogger(__name__)

NOTE_OFF, NOTE_ON, CONTROL, PROGRAM = 0x80, 0x90, 0xB0, 0xC0
SUSTAIN, ALL_SOUND_OFF, ALL_NOTES_OFF = 64, 120, 123
_HELD_S = 600.0
_BUFFER_FRAMES = 1024


class KeyboardSynth(Synth):
    """The song's mixer with none of its notes. Channel n plays its nth part, or its program's."""

    def __init__(self, song: Song, start: float) -> None:
        silent = copy(song)
        silent._notes = {name: [] for name in song.parts}
        super().__init__(silent, start)
        self._programs, self._pedals = [*range(16)], set[int]()
        self._held: dict[tuple[int, int], Voice] = {}
        self._sustained: set[tuple[int, int]] = set()
        self._last_pitch = 60

    def take(self, message: list[int]) -> None:
        kind, channel, (number, value) = message[0] & 0xF0, message[0] & 15, (*message[1:], 0)[:2]
        if kind == PROGRAM:
            self._programs[channel] = number
        elif kind == NOTE_ON and value:
            self._release((channel, number))
            self._press(channel, number, value / 127)
        elif kind in (NOTE_ON, NOTE_OFF) and channel in self._pedals:
            self._sustained.add((channel, number))
        elif kind in (NOTE_ON, NOTE_OFF):
            self._release((channel, number))
        elif kind == CONTROL and number == SUSTAIN and value >= 64:
            self._pedals.add(channel)
        elif kind == CONTROL and number in (SUSTAIN, ALL_SOUND_OFF, ALL_NOTES_OFF):
            self._pedals.discard(channel)
            for key in [*(self._sustained if number == SUSTAIN else self._held)]:
                if key[0] == channel:
                    self._release(key)

    def _press(self, channel: int, pitch: int, velocity: float) -> None:
        if pools := [*self._pools.values()]:
            pool = pools[self._programs[channel] % len(pools)]
            note = Note(self._frame / SAMPLE_RATE, _HELD_S, pitch, velocity)
            pool._voices.append(pool._voice(self._frame, note, self._last_pitch, self._frame))
            self._held[channel, pitch], self._last_pitch = pool._voices[-1][0], pitch

    def _release(self, key: tuple[int, int]) -> None:
        self._sustained.discard(key)
        if voice := self._held.pop(key, None):
            voice.length_s = max(voice.frame, CHUNK_FRAMES) / SAMPLE_RATE


class Keyboard(Closing):
    """It has a stream of its own, since the song's is worked out seconds ahead."""

    def __init__(self, song: Song, start: float, ring: SampleRing) -> None:
        self.song, self._ring, self._stop = song, ring, Event()
        self.messages = deque[list[int]](maxlen=256)
        self._thread = Thread(target=self._play, args=[start], name="keyboard", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join(1)  # a device that has hung never lets it go

    def _play(self, start: float) -> None:
        try:
            synth, speakers = (
                KeyboardSynth(self.song, start),
                library("soundcard").default_speaker(),
            )
            with speakers.player(SAMPLE_RATE, 2, _BUFFER_FRAMES) as player:
                self._ring.catch_up()
                while not self._stop.is_set():
                    while self.messages:
                        synth.take(self.messages.popleft())
                    block = np.array(synth._chunk(), np.float32).reshape(-1, 2)
                    player.play(block)
                    self._ring.write(block)
        except Exception as error:  # of the device, or of an instrument's kernel
            log.warning("the keyboard is silent: %s", error)
