"""The events of a standard MIDI file, which may be wrapped as RMID.

The reader is our own, because each library that we tried loses part of a file that players take:
mido and py_midicsv refuse an unknown chunk, umidiparser refuses frames for a time base, and symusic
drops notes that have no note-off, or that follow a SysEx under running status.
"""

import struct
from collections.abc import Iterator
from typing import NamedTuple

SYSEX, META = 0xF0, 0xFF
_END_OF_TRACK = b"\x2f"
_DATA_BYTES = {0xC0: 1, 0xD0: 1, 0xF1: 1, 0xF2: 2, 0xF3: 1}
"""Where that is not 2 for a channel's message, or 0 for the system's."""


class DamageError(Exception):
    def __init__(self, place: int, problem: str) -> None:
        super().__init__(f"it is damaged at byte {place}: {problem}")


class Event(NamedTuple):
    tick: int
    status: int
    data: bytes
    """A meta event's starts with its type."""


class Sequence(NamedTuple):
    format: int
    division: int
    """Ticks in a quarter note or, if negative, video frames a second and ticks in each."""
    tracks: list[list[Event]]


class _Reader:
    def __init__(self, data: bytes, at: int, end: int) -> None:
        self._data, self.at, self.end = data, at, end

    def take(self, count: int) -> bytes:
        if self.at + count > min(self.end, len(self._data)):
            raise DamageError(min(self.end, len(self._data)), "it ends too soon")
        self.at += count
        return self._data[self.at - count : self.at]

    def number(self) -> int:
        """Seven bits in each byte, whose top bit says that more follow."""
        value = 0
        for _ in range(5):
            (byte,) = self.take(1)
            value = value << 7 | byte & 127
            if byte < 128:
                return value
        raise DamageError(self.at, "a number is too long")

    def chunk(self, kind: bytes, order: str = ">") -> "_Reader":
        """The next one of that kind. Others are passed over, as the standard asks."""
        while True:
            name, size = struct.unpack(order + "4sI", self.take(8))
            start = self.at
            self.at += size + (size % 2 if order == "<" else 0)  # RIFF pads to an even size
            if name == kind:
                return _Reader(self._data, start, start + size)


def parse(data: bytes) -> Sequence:
    file = _Reader(data, 0, len(data))
    if data[:4] + data[8:12] == b"RIFFRMID":
        file = _Reader(data, 12, len(data)).chunk(b"data", "<")
    if not data.startswith(b"MThd", file.at):
        raise DamageError(file.at, "it does not start as a MIDI file does")
    format, count, division = struct.unpack(">HHh", file.chunk(b"MThd").take(6))
    if not (division & 255 if division < 0 else division):
        raise DamageError(file.at - 2, "it has no time base")
    return Sequence(format, division, [[*_events(file.chunk(b"MTrk"))] for _ in range(count)])


def _events(track: _Reader) -> Iterator[Event]:
    tick = running = 0
    while track.at < track.end:
        tick += track.number()
        (status,) = track.take(1)
        if status < 128:  # it is left out if it is the same as the channel message's before
            if not running:
                raise DamageError(track.at - 1, "a message has no status")
            status, track.at = running, track.at - 1
        if status < SYSEX:
            running = status
            data = bytes(min(byte, 127) for byte in track.take(_DATA_BYTES.get(status & 0xF0, 2)))
        elif status in (SYSEX, 0xF7, META):
            data = track.take(status == META) + track.take(track.number())
        else:
            data = track.take(_DATA_BYTES.get(status, 0))
        yield Event(tick, status, data)
        if status == META and data.startswith(_END_OF_TRACK):
            return
