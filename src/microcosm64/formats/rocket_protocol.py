"""The editor's messages. They have no length, so each command's fields must be known."""

import struct
from collections.abc import Iterator
from enum import IntEnum
from typing import Any

GREETING, ANSWER = b"hello, synctracker!", b"hello, demo!"


class Command(IntEnum):
    SET_KEY = 0
    DELETE_KEY = 1
    GET_TRACK = 2
    SET_ROW = 3
    PAUSE = 4
    SAVE_TRACKS = 5


_FIELDS = {
    Command.SET_KEY: struct.Struct(">IIfB"),
    Command.DELETE_KEY: struct.Struct(">II"),
    Command.SET_ROW: struct.Struct(">I"),
    Command.PAUSE: struct.Struct(">B"),
    Command.SAVE_TRACKS: struct.Struct(">"),
}


def get_track(name: str) -> bytes:
    return struct.pack(">BI", Command.GET_TRACK, len(name.encode())) + name.encode()


def set_row(row: int) -> bytes:
    return struct.pack(">BI", Command.SET_ROW, row)


class Decoder:
    """Takes the editor's bytes, split anywhere. What is not Rocket's raises a ValueError."""

    def __init__(self) -> None:
        self.is_greeted = False
        self._waiting = bytearray()

    def feed(self, data: bytes) -> Iterator[tuple[Command, tuple[Any, ...]]]:
        waiting = self._waiting
        waiting += data
        if not self.is_greeted:
            if not ANSWER.startswith(waiting[: len(ANSWER)]):
                raise ValueError(f"it answered {bytes(waiting[:20])!r}")
            if len(waiting) < len(ANSWER):
                return
            del waiting[: len(ANSWER)]
            self.is_greeted = True
        while waiting:
            if waiting[0] not in _FIELDS:
                raise ValueError(f"it sent the command {waiting[0]}")
            command = Command(waiting[0])
            if len(waiting) <= _FIELDS[command].size:
                return
            fields = _FIELDS[command].unpack_from(waiting, 1)
            del waiting[: 1 + _FIELDS[command].size]
            yield command, fields
