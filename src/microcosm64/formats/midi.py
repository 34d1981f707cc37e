"""MIDI files, through mido."""

import io
import os
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import accumulate, chain, count
from pathlib import Path
from typing import Any, NamedTuple

from microcosm64.errors import SourceError
from microcosm64.paths import shown, why_missing

MAX_MIDI_BYTES = 8 * 2**20
SHORTEST_S = 0.03
"""Drum tracks often have notes of no length, which would otherwise never leave their attack."""
_DRUM_CHANNEL, _VOLUME, _PEDAL = 9, 7, 64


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


class MidiPart(NamedTuple):
    program: int
    """General MIDI's, at its first note."""
    drum: str
    """Its kind of drum, or else empty."""
    notes: list[NoteFields]


def _fault(file: Path, problem: str) -> SourceError:
    return SourceError(f"cannot play {shown(file)}: {problem}")


def _parsed(file: Path) -> Any:
    import mido

    if not file.is_file():
        raise _fault(file, why_missing(file))
    if os.path.getsize(file) > MAX_MIDI_BYTES:
        raise _fault(file, f"a MIDI file may not pass {MAX_MIDI_BYTES >> 20} MiB")
    data = io.BytesIO(file.read_bytes())
    try:
        midi = mido.MidiFile(file=data, clip=True)
    except Exception as error:  # mido lets through whatever its parsing meets
        reason = str(error) or "it ends too soon"
        raise _fault(file, f"it is damaged at byte {data.tell()}: {reason}") from None
    if (
        midi.type == 2
        or not midi.ticks_per_beat
        or midi.ticks_per_beat % 256 == 0 > midi.ticks_per_beat
    ):
        raise _fault(file, "it has separate sequences, or no time base: save it as type 0 or 1")
    return midi


def _timed(midi: Any) -> Iterator[tuple[float, int, Any]]:
    """Every message with its seconds and its track. A tempo change in any track moves all."""
    events = [
        (tick, number, message)
        for number, track in enumerate(midi.tracks)
        for tick, message in zip(accumulate(each.time for each in track), track, strict=True)
    ]
    division = midi.ticks_per_beat
    # A negative division counts video frames a second, and ticks in each.
    tick_s = 0.5 / division if division > 0 else -1 / (division >> 8) / (division & 255)
    time, last_tick = 0.0, 0
    for tick, number, message in sorted(events, key=lambda event: event[0]):
        time, last_tick = time + (tick - last_tick) * tick_s, tick
        if message.type == "set_tempo" and division > 0:
            tick_s = message.tempo / 1e6 / division
        yield time, number, message


class _Channel:
    def __init__(self) -> None:
        self.program, self.volume, self.has_pedal = 0, 100, False
        self.down: defaultdict[int, deque[list[Any]]] = defaultdict(deque)
        self.sustained: list[list[Any]] = []

    def hear(self, message: Any, time: float) -> None:
        """Any message but a note's start. A note is a list, whose second item is its end."""
        if message.type == "program_change":
            self.program = message.program
        elif message.is_cc(_VOLUME):
            self.volume = message.value
        elif message.is_cc(_PEDAL):
            self.has_pedal = message.value >= 64
        elif message.type in ("note_on", "note_off") and self.down[message.note]:
            self.sustained.append(self.down[message.note].popleft())
        while self.sustained and not self.has_pedal:
            self.sustained.pop()[1] = time


def read_parts(file: Path, longest_s: float) -> dict[str, MidiPart]:
    """One for each track and channel, and one for each kind of drum."""
    midi = _parsed(file)
    channels = [_Channel() for _ in range(16)]
    played: dict[tuple[int, int] | str, tuple[int, list[list[Any]]]] = {}
    time = 0.0
    for time, track, message in _timed(midi):
        if time > longest_s - SHORTEST_S:
            raise _fault(file, f"music may last only {longest_s / 3600:g} hours")
        if message.is_meta or not hasattr(message, "channel"):
            continue
        channel = channels[message.channel]
        if message.type != "note_on" or not message.velocity:
            channel.hear(message, time)
            continue
        velocity = min(message.velocity / 127 * channel.volume / 100, 1.0)
        note = [time, None, message.note, velocity]
        channel.down[message.note].append(note)
        key: tuple[int, int] | str = track, message.channel
        if message.channel == _DRUM_CHANNEL:
            key = next(name for name, keys in _DRUM_KEYS.items() if message.note in keys)
            note[2] = message.note if key == "toms" else 60
        played.setdefault(key, (channel.program, []))[1].append(note)
    if not played:
        raise _fault(file, "it has no notes")
    parts: dict[str, MidiPart] = {}
    for key, (program, notes) in played.items():
        name = key if isinstance(key, str) else midi.tracks[key[0]].name.strip("\0 ") or "part"
        names = (f"{name} {number}" for number in count(2))
        name = next(each for each in chain([name], names) if each not in parts)
        parts[name] = MidiPart(
            program,
            key if isinstance(key, str) else "",
            [
                (start, max((time if end is None else end) - start, SHORTEST_S), pitch, velocity)
                for start, end, pitch, velocity in notes
            ],
        )
    return parts
