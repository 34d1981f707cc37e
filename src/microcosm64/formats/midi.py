"""A MIDI file as parts, each with its notes and the moves of its channel's knobs."""

import os
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

from microcosm64.errors import SourceError
from microcosm64.files.reads import kept_until_saved
from microcosm64.formats.midi_channel import Changes, Channel, HeldNote
from microcosm64.formats.midi_events import META, SYSEX, DamageError, Event, Sequence, parse
from microcosm64.paths import shown, why_missing

MAX_MIDI_BYTES = 8 * 2**20
SHORTEST_S = 0.03
"""Drum tracks often have notes of no length, which would otherwise never leave their attack."""
USUAL_LEVEL = 100 * 127
_DRUM_CHANNEL = 9
_NAME, _MARKER, _PORT, _TEMPO, _METRE = 0x03, 0x06, 0x21, 0x51, 0x58
_NOT_UTF8_AS_LATIN1 = {0xDC00 + byte: byte for byte in range(128, 256)}

_DRUM_KEYS = {
    "kick": (35, 36),
    "snare": (37, 38, 40),
    "clap": (39,),
    "hat": (42, 44),
    "open_hat": (46, 51, 53, 59),
    "crash": (49, 52, 55, 57),
    "toms": (41, 43, 45, 47, 48, 50, *range(60, 69)),
    "shaker": range(128),
}

NoteFields = tuple[float, float, int, float]
"""Time, length, pitch and velocity."""


@dataclass
class MidiPart:
    drum: str
    """Its kind of drum, or else empty."""
    changes: dict[int | str, Changes]
    notes: list[HeldNote] = field(default_factory=list)


@dataclass
class Performance:
    """Its times are in ticks."""

    tempos: list[tuple[int, float, float]]
    """Each is a tick, its time in seconds, and the length of the ticks from there on."""
    quarter_s: float = 0.5
    metre: tuple[int, int] = 4, 4
    """Both are as they stand when the first note starts."""
    markers: list[tuple[int, str]] = field(default_factory=list)
    parts: dict[str, MidiPart] = field(default_factory=dict)
    end: int = 0

    def seconds(self, tick: int) -> float:
        start, time, tick_s = self.tempos[bisect_right(self.tempos, (tick + 1,)) - 1]
        return time + (tick - start) * tick_s

    def end_of(self, note: HeldNote) -> int:
        return self.end if note.end is None else note.end

    def plain_notes(self, part: MidiPart) -> Iterator[NoteFields]:
        """For a player with no knobs: a note's velocity has the highest level while it is held."""
        levels = part.changes["level"]
        for note in part.notes:
            start, end = note.start, self.end_of(note)
            first = bisect_right(levels, (start + 1,)) - 1
            heard = levels[first : max(bisect_right(levels, (end,)), first + 1)]
            velocity = note.velocity / 127 * max(level for _, level in heard) / USUAL_LEVEL
            length = max(self.seconds(end) - self.seconds(start), SHORTEST_S)
            pitch = note.key if part.drum in ("", "toms") else 60
            yield self.seconds(start), length, pitch, min(velocity, 1.0)


def read_performance(file: Path, longest_s: float) -> Performance:
    performance = _read(file)
    if performance.seconds(performance.end) > longest_s - SHORTEST_S:
        raise _fault(file, f"music may last only {longest_s / 3600:g} hours")
    return performance


def _fault(file: Path, problem: object) -> SourceError:
    return SourceError(f"cannot play {shown(file)}: {problem}")


@kept_until_saved
def _read(file: Path) -> Performance:
    if not file.is_file():
        raise _fault(file, why_missing(file))
    if os.path.getsize(file) > MAX_MIDI_BYTES:
        raise _fault(file, f"a MIDI file may not pass {MAX_MIDI_BYTES >> 20} MiB")
    try:
        performance = _Player(parse(file.read_bytes())).performance
    except DamageError as error:
        raise _fault(file, error) from None
    if not performance.parts:
        raise _fault(file, "it has no notes")
    return performance


def _text(data: bytes) -> str:
    """Today's programs write UTF-8, and older ones wrote Latin-1."""
    return data.decode(errors="surrogateescape").translate(_NOT_UTF8_AS_LATIN1).strip("\0 \ufeff")


def _in_order(sequence: Sequence) -> list[tuple[int, int, Event]]:
    """With its tick and its track. The tracks of format 2 are separate pieces, played in turn."""
    events, start = [], 0
    for number, track in enumerate(sequence.tracks):
        events += [(start + event.tick, number, event) for event in track]
        start = events[-1][0] if sequence.format == 2 and events else 0
    return sorted(events, key=lambda event: event[0])


class _Player:
    """It makes one part for each track and channel, and one for each kind of drum."""

    def __init__(self, sequence: Sequence) -> None:
        self._division = division = sequence.division
        tick_s = 0.5 / division if division > 0 else -1 / (division >> 8) / (division & 255)
        self.performance = Performance([(0, 0.0, tick_s)])
        self._channels: dict[tuple[int, int], Channel] = {}
        self._ports: dict[int, int] = {}
        self._names: dict[int, str] = {}
        self._parts: dict[tuple[Channel, int | str], MidiPart] = {}
        for tick, track, (_, status, data) in _in_order(sequence):
            self.performance.end = tick
            if status == META:
                self._meta(tick, track, data[0], data[1:])
            elif status == SYSEX:
                self._sysex(track, data)
            elif status < SYSEX:
                self._message(tick, track, status, data)
        named = self.performance.parts
        for (_, key), part in self._parts.items():
            name = key if isinstance(key, str) else self._names.get(key) or "part"
            others = (f"{name} {number}" for number in count(2))
            named[next(each for each in chain([name], others) if each not in named)] = part

    def _channel(self, track: int, number: int) -> Channel:
        key = self._ports.get(track, 0), number
        if key not in self._channels:
            self._channels[key] = Channel(is_drums=number == _DRUM_CHANNEL)
        return self._channels[key]

    def _message(self, tick: int, track: int, status: int, data: bytes) -> None:
        channel = self._channel(track, status & 15)
        if note := channel.hear(tick, status & 0xF0, data):
            kinds = (name for name, keys in _DRUM_KEYS.items() if note.key in keys)
            drum = next(kinds) if channel.is_drums else ""
            part = self._parts.setdefault((channel, drum or track), MidiPart(drum, channel.changes))
            part.notes.append(note)

    def _meta(self, tick: int, track: int, kind: int, data: bytes) -> None:
        performance = self.performance
        is_opening = all(part.notes[0].start == tick for part in self._parts.values())
        if kind == _NAME:
            self._names.setdefault(track, _text(data))
        elif kind == _MARKER:
            performance.markers.append((tick, _text(data)))
        elif kind == _PORT and data:
            self._ports[track] = data[0]
        elif kind == _TEMPO and (quarter_s := int.from_bytes(data[:3]) / 1e6):
            performance.quarter_s = quarter_s if is_opening else performance.quarter_s
            if self._division > 0:  # a tempo change in any track moves all
                earlier = performance.tempos
                change = tick, performance.seconds(tick), quarter_s / self._division
                earlier[len(earlier) - (earlier[-1][0] == tick) :] = [change]
        elif kind == _METRE and is_opening and len(data) > 1 and 0 < data[0] <= 64 and data[1] < 7:
            performance.metre = data[0], 2 ** data[1]

    def _sysex(self, track: int, data: bytes) -> None:
        """Roland's message that makes any channel a drum kit. It counts channel 10 first."""
        if len(data) > 7 and data[0:1] + data[2:5] + data[6:7] == b"\x41\x42\x12\x40\x15":
            block = data[5] & 15
            number = _DRUM_CHANNEL if not block else block - (block <= _DRUM_CHANNEL)
            self._channel(track, number).is_drums = bool(data[7])
