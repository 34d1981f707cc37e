"""Turns a song into samples. Python only directs: it starts voices, and calls the kernels."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from microcosm64.audio import dsp, mixer
from microcosm64.audio.automation import Automation, Run, SmoothAutomation, Zones
from microcosm64.audio.mixer import CHUNK_FRAMES, Chunk
from microcosm64.audio.units import KeyedEffect, Voice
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


def silence(chunks: int = 1) -> Any:
    return memoryview(bytearray(4 * _SIZE * chunks)).cast("f")


def _chunk_of(samples: Any) -> Any:
    return Chunk.from_buffer(samples)  # type: ignore[attr-defined]


_SILENCE = silence()


class ChannelStrip:
    """A bus, its effects, and its fader, which is the last of `units`."""

    def __init__(self, name: str, units: list[Automation], scratch: Any) -> None:
        self.name, self.bus, self._scratch = name, silence(2), scratch
        self.chunk, self._next_chunk = self.bus[:_SIZE], self.bus[_SIZE:]
        *self._effects, self._fader = units
        self.is_idle = False
        """Whether its bus is silent, so that it can be passed over."""
        self.may_idle = not self._effects and not isinstance(self._fader, SmoothAutomation)
        self._has_reported = False

    def connect(self, strips: Mapping[str, ChannelStrip], *others: Any) -> None:
        """To the ducking, and to the dry, delay and reverb buses. `strips` are for sidechains."""
        self._runs = []
        for effect in self._effects:
            unit, chunks = effect.unit, [self.chunk]
            if isinstance(unit, KeyedEffect):
                chunks.append(strips[unit.sidechain].chunk if unit.sidechain else self.chunk)
            self._runs.append(effect.bind((), *chunks))
        self._mix = self._bound_fader(self.chunk, *others)

    def run(self, time: float) -> None:
        for run in self._runs:
            run(time)
        if not self._mix(time):
            self.report("an effect", time)

    def advance(self) -> None:
        self.chunk[:] = self._next_chunk
        self._next_chunk[:] = _SILENCE

    def report(self, what: str, time: float) -> None:
        if __debug__ and not self._has_reported:
            self._has_reported = True
            problem = "gave NaN or a huge value, and is silenced"
            log.warning("%s: at %.2f s %s %s", self.name, time, what, problem)

    def _bound_fader(self, *chunks: Any) -> Run:
        fader = self._fader
        if isinstance(fader, SmoothAutomation):
            return fader.bind((), *chunks)
        before, after = fader.new_settings(), fader.new_settings()
        mix = fader.unit.kernel.bind(before, after, *map(_chunk_of, (*chunks, self._scratch)))

        def run(time: float) -> Any:
            fader.set_knobs(before, time)
            fader.set_knobs(after, time + CHUNK_FRAMES / SAMPLE_RATE)
            return mix()

        return run


class _VoicePool:
    """A part's voices."""

    def __init__(self, song: Song, name: str, strip: ChannelStrip, first_frame: int) -> None:
        self._instrument, self._strip = song._instruments[name], strip
        self._seed = song._seed_of(name)
        self._out = mixer.VoiceChunk()  # type: ignore[call-arg]
        self._samples = memoryview(self._out).cast("B").cast("f")[:_SIZE]  # type: ignore[arg-type]
        self._gather = mixer.gather.bind(self._out, mixer.Bus.from_buffer(strip.bus))  # type: ignore[attr-defined]
        self._voices: deque[tuple[Voice, int, Run]] = deque(maxlen=MAX_VOICES)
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
        """Add a chunk to its bus. `kicks`, if given, gets a mark for each note that starts."""
        voices, waiting = self._voices, self._waiting
        while waiting and waiting[0][0] < frame + CHUNK_FRAMES:
            start, note, pitch_before = waiting.popleft()
            voices.append(self._voice(start, note, pitch_before, frame))
            if kicks and start >= frame:
                kicks[2 * (start - frame)] = note.velocity
        if not (voices or self._has_tail):
            self._strip.is_idle = self._strip.may_idle
            return
        self._strip.is_idle, self._has_tail = False, bool(voices)
        for _ in range(len(voices)):
            sounding = voice, start, play = voices.popleft()
            start += voice.frame
            self._out.landing = start - frame
            lives = play(start / SAMPLE_RATE)
            if not self._gather():
                self._strip.report("a voice", frame / SAMPLE_RATE)
            elif lives:
                voice.frame += CHUNK_FRAMES
                voices.append(sounding)

    def _voice(
        self, start: int, note: Note, pitch_before: float, frame: int
    ) -> tuple[Voice, int, Run]:
        seed = hash2(self._seed, start + round(note.pitch * 4099))
        age = max(frame - start, 0)
        voice = Voice(note.pitch, note.velocity, note.length, age, pitch_before, seed)
        played = self._instrument
        instrument = played.playing(note) if isinstance(played, Zones) else played
        return voice, start, instrument.bind([voice], self._samples)


class Synth:
    """Call it with a buffer, and it fills that with the song's next frames.

    From a later `start`, held notes are there, but not the tails of those that have ended.
    """

    def __init__(self, song: Song, start: float) -> None:
        self._frame = round(start * SAMPLE_RATE)
        scratch = silence()
        strips = {name: ChannelStrip(name, units, scratch) for name, units in song._strips.items()}
        if __debug__:
            for name, strip in strips.items():
                strip.name = f"the {'part' if name in song.parts else 'bus'} {name!r}"
        self._pools = {n: _VoicePool(song, n, strips[n], self._frame) for n in song.parts}
        self._sidechain = song.sidechain
        delay, reverb, master = [ChannelStrip(*each, scratch) for each in song._returns.items()]
        self._strips = *strips.values(), delay, reverb, master
        self._kicks, self._out = ducking, mixed = silence(), silence()
        outputs = [strips.get(song._bus_of.get(name), master).chunk for name in strips]  # type: ignore[arg-type]
        outputs += master.chunk, master.chunk, mixed
        for strip, output in zip(self._strips, outputs, strict=True):
            strip.connect(strips, ducking, self._tapped(strip, output), delay.chunk, reverb.chunk)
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

    def _tapped(self, strip: ChannelStrip, output: Any) -> Any:
        """Where a strip's fader sends its sound. The tools listen in here."""
        return output

    def _chunk(self) -> Any:
        self._kicks[:] = self._out[:] = _SILENCE
        for name, pool in self._pools.items():
            pool.play(self._frame, name == self._sidechain and self._kicks)
        self._duck()
        strips = [strip for strip in self._strips if not strip.is_idle]
        for strip in strips:
            strip.run(self._frame / SAMPLE_RATE)
        for strip in strips:  # only now, since one may be another's sidechain
            strip.advance()
        self._limit()
        self._frame += CHUNK_FRAMES
        return self._out
