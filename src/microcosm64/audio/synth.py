"""Turns a song into samples. Python only directs: it starts voices, and calls the kernels."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from microcosm64.audio import dsp, mixer
from microcosm64.audio.mixer import CHUNK_FRAMES, Chunk
from microcosm64.audio.units import Automation, Voice
from microcosm64.errors import ArgumentError
from microcosm64.math.random import hash2
from microcosm64.platform.sink import SAMPLE_RATE, Samples

if TYPE_CHECKING:
    from microcosm64.audio.arrange import Note
    from microcosm64.audio.song import Song

log = logging.getLogger(__name__)

_SIZE = 2 * CHUNK_FRAMES
MAX_VOICES = 128
"""In one part. Past that, the oldest is cut."""


def _silence(chunks: int = 1) -> Any:
    return memoryview(bytearray(4 * _SIZE * chunks)).cast("f")


def _chunk_of(samples: Any) -> Any:
    return Chunk.from_buffer(samples)  # type: ignore[attr-defined]


class _ChannelStrip:
    """A bus, its effects, and its fader, which is the last of `units`."""

    def __init__(self, name: str, units: list[Automation]) -> None:
        self.name, self.bus = name, _silence(2)
        *effects, self._fader = units
        self.effects = []
        for effect in effects:
            settings = effect.new_settings()
            run = effect.kernel.bind(settings, self.bus[:_SIZE])
            self.effects.append((effect, settings, run))
        self._before, self._after = self._fader.new_settings(), self._fader.new_settings()
        self._has_reported = False

    def connect(self, *others: Any) -> None:
        """To the ducking, and to the dry, delay and reverb buses."""
        self._mix = mixer.mix.bind(self._before, self._after, *map(_chunk_of, (self.bus, *others)))

    def run(self, time: float) -> None:
        for effect, settings, run in self.effects:
            effect.set_knobs(settings, time)
            run()
        self._fader.set_knobs(self._before, time)
        self._fader.set_knobs(self._after, time + CHUNK_FRAMES / SAMPLE_RATE)
        if not self._mix():
            self.report("an effect", time)
        self.bus[:_SIZE] = self.bus[_SIZE:]
        self.bus[_SIZE:] = _silence()

    def report(self, what: str, time: float) -> None:
        if __debug__ and not self._has_reported:
            self._has_reported = True
            problem = "gave NaN or a huge value, and is silenced"
            log.warning("%s: at %.2f s %s %s", self.name, time, what, problem)


class _ActiveVoice(NamedTuple):
    voice: Voice
    settings: Any
    start: int
    play: Callable[[], Any]
    gather: Callable[[], bool]


class _VoicePool:
    """A part's voices."""

    def __init__(self, song: Song, name: str, first_frame: int) -> None:
        self._instrument, *units = song._units[name]
        self.strip = _ChannelStrip(f"the part {name!r}", units)
        self._seed = hash2(song.seed, sum(name.encode()))
        self._out = _silence()
        self._voices: deque[_ActiveVoice] = deque(maxlen=MAX_VOICES)
        notes = song.notes(name)
        self._waiting = deque(
            (round(note.time * SAMPLE_RATE), note, before.pitch)
            for before, note in zip(notes[:1] + notes, notes, strict=False)
            if (note.time + note.length) * SAMPLE_RATE >= first_frame
        )
        self._has_tail = False
        if __debug__ and notes:  # so that a kernel that does not compile is refused at once
            self._voice(0, notes[0], 0, 0)

    def play(self, frame: int, kicks: Any) -> None:
        """Add a chunk to the mix. `kicks`, if given, gets a mark for each note that starts."""
        while self._waiting and self._waiting[0][0] < frame + CHUNK_FRAMES:
            start, note, pitch_before = self._waiting.popleft()
            self._voices.append(self._voice(start, note, pitch_before, frame))
            if kicks and start >= frame:
                kicks[2 * (start - frame)] = note.velocity
        is_needed, self._has_tail = self._has_tail, bool(self._voices)
        for _ in range(len(self._voices)):
            sounding = voice, settings, start, play, gather = self._voices.popleft()
            self._instrument.set_knobs(settings, (start + voice.frame) / SAMPLE_RATE)
            lives = play()
            if not gather():
                self.strip.report("a voice", frame / SAMPLE_RATE)
            elif lives:
                voice.frame += CHUNK_FRAMES
                self._voices.append(sounding)
        if is_needed or self._has_tail or self.strip.effects:
            self.strip.run(frame / SAMPLE_RATE)

    def _voice(self, start: int, note: Note, pitch_before: float, frame: int) -> _ActiveVoice:
        seed = hash2(self._seed, start + round(note.pitch * 4099))
        age = max(frame - start, 0)
        voice = Voice(note.pitch, note.velocity, note.length, age, pitch_before, seed)
        settings = self._instrument.new_settings()
        play = self._instrument.kernel.bind(voice, settings, self._out)
        landing = self.strip.bus[2 * (start + age - frame) :]
        gather = mixer.gather.bind(_chunk_of(self._out), _chunk_of(landing))
        return _ActiveVoice(voice, settings, start, play, gather)


class Synth:
    """Call it with a buffer, and it fills that with the song's next frames.

    From a later `start`, held notes are there, but not the tails of those that have ended.
    """

    def __init__(self, song: Song, start: float) -> None:
        self._frame = round(start * SAMPLE_RATE)
        self._pools = {name: _VoicePool(song, name, self._frame) for name in song.parts}
        self._sidechain = song.sidechain
        self._returns = delay, reverb, master = [
            _ChannelStrip(name, units) for name, units in song._returns.items()
        ]
        self._kicks, self._out = ducking, mixed = _silence(), _silence()
        for strip in delay, reverb, *(each.strip for each in self._pools.values()):
            strip.connect(ducking, master.bus, delay.bus, reverb.bus)
        master.connect(ducking, mixed, delay.bus, reverb.bus)
        sidechain = mixer.Sidechain(dsp.fall(0.5 / SAMPLE_RATE, song.duck_s), 0, 0)
        self._duck = mixer.duck.bind(sidechain, ducking)
        limiter = mixer.Limiter(dsp.gain(song.ceiling_db))  # type: ignore[call-arg]
        self._limit = mixer.limit.bind(limiter, mixed)
        self._ready = self._chunk()[2 * (mixer.LOOK_AHEAD_FRAMES - 1) :]

    def __call__(self, block: Samples) -> None:
        out: Any = memoryview(block)
        if out.format.lstrip("@=<") != "f" or out.readonly or out.nbytes % 8:
            raise ArgumentError("a block must be writable float32, two to a frame")
        out = out.cast("B").cast("f") if out.nbytes else self._ready[:0]
        while out:
            ready = self._ready or self._chunk()
            count = min(len(out), len(ready))
            out[:count] = ready[:count]
            out, self._ready = out[count:], ready[count:]

    def _chunk(self) -> Any:
        frame = self._frame
        self._kicks[:] = self._out[:] = _silence()
        for name, pool in self._pools.items():
            if name == self._sidechain:
                pool.play(frame, self._kicks)
        self._duck()
        for name, pool in self._pools.items():
            if name != self._sidechain:
                pool.play(frame, None)
        for strip in self._returns:
            strip.run(frame / SAMPLE_RATE)
        self._limit()
        self._frame += CHUNK_FRAMES
        return self._out
