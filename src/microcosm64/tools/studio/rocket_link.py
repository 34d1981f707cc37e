"""The connection to Rocket's editor. It never waits, and it outlives the editor."""

import logging
import re
import select
import socket
from bisect import bisect_left
from time import perf_counter
from typing import Any

from microcosm64.errors import ArgumentError, OutputError
from microcosm64.formats import rocket_protocol
from microcosm64.formats.rocket import Key, key_of, write_tracks
from microcosm64.formats.rocket_protocol import Command
from microcosm64.gl.context import Closing
from microcosm64.timing.clock import Clock
from microcosm64.timing.rocket_tracks import Tracks
from microcosm64.timing.span import MAX_TIME_S

log = logging.getLogger(__name__)

DEFAULT_ADDRESS = "localhost:1338"
RETRY_S, GREETING_TIMEOUT_S = 0.5, 5.0


class RocketLink(Closing):
    def __init__(self, address: str = DEFAULT_ADDRESS) -> None:
        match = re.fullmatch(r"\[?(.*?)\]?:(\d{1,5})", address.strip())
        if not match or not 0 < int(match[2]) < 65536:
            hint = "put SOURCE before --rocket"
            raise ArgumentError(f"Rocket's address is HOST:PORT, not {address!r}: {hint}")
        try:
            found = socket.getaddrinfo(match[1] or "localhost", match[2], type=socket.SOCK_STREAM)
        except (OSError, UnicodeError) as error:
            raise ArgumentError(f"cannot find Rocket's host {match[1]!r}: {error}") from None
        self._address, self._endpoints = address, found
        self._socket: socket.socket | None = None
        self._tried_at, self._last_report = -RETRY_S, ""
        self._edited: dict[str, list[Key]] = {}

    def update(self, tracks: Tracks, clock: Clock) -> None:
        """Call this once a frame."""
        tracks._keys.update(self._edited)  # a reload has read the files again
        try:
            if not self._socket and perf_counter() - self._tried_at >= RETRY_S:
                self._connect()
            if self._socket:
                self._receive(self._socket, tracks, clock)
                self._send(self._socket, tracks, clock)
        except ValueError as error:
            self._disconnect(logging.ERROR, f"{self._address} is not a Rocket editor: {error}")
        except OSError:
            self._disconnect(logging.INFO, f"waiting for Rocket at {self._address}")

    def close(self) -> None:
        if self._socket:
            self._socket.close()
            self._socket = None

    def _connect(self) -> None:
        self._endpoints.append(self._endpoints.pop(0))  # localhost may be on IPv4 or on IPv6
        family, kind, _, _, endpoint = self._endpoints[-1]
        self._tried_at, self._decoder = perf_counter(), rocket_protocol.Decoder()
        self._requested: list[str] = []
        self._outgoing, self._row = bytearray(rocket_protocol.GREETING), -1
        self._socket = socket.socket(family, kind)
        self._socket.setblocking(False)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.connect_ex(endpoint)

    def _disconnect(self, level: int, report: str) -> None:
        self.close()
        # A name with two addresses is refused at one of them in every round.
        if level > logging.INFO or not self._last_report.startswith(self._address):
            self._report(level, report)

    def _report(self, level: int, report: str) -> None:
        if report != self._last_report:
            log.log(level, "%s", report)
        self._last_report = report

    def _receive(self, peer: socket.socket, tracks: Tracks, clock: Clock) -> None:
        readable, _, failed = select.select([peer], [], [peer], 0)
        if failed:  # only here does Windows tell of a refusal
            raise ConnectionRefusedError
        if readable:
            if not (data := peer.recv(2**20)):
                raise ConnectionError
            for command, fields in self._decoder.feed(data):
                self._apply(command, fields, tracks, clock)
        if self._decoder.is_greeted:
            self._report(logging.INFO, f"connected to Rocket at {self._address}")
        elif perf_counter() - self._tried_at > GREETING_TIMEOUT_S:
            raise TimeoutError if self._outgoing else ValueError("it does not answer")

    def _send(self, peer: socket.socket, tracks: Tracks, clock: Clock) -> None:
        if self._decoder.is_greeted:
            for name in [name for name in tracks._keys if name not in self._requested]:
                self._requested.append(name)
                tracks._keys[name] = self._edited[name] = []  # the editor now sends all its keys
                self._outgoing += rocket_protocol.get_track(name)
            row = min(int(clock.time * tracks.rows_per_second + 1e-6), 2**31 - 1)
            if row != self._row and (self._row >= 0 or not clock.paused):
                self._outgoing += rocket_protocol.set_row(row)
            self._row = row
        if self._outgoing and select.select([], [peer], [], 0)[1]:
            del self._outgoing[: peer.send(self._outgoing)]

    def _apply(
        self, command: Command, fields: tuple[Any, ...], tracks: Tracks, clock: Clock
    ) -> None:
        match command:
            case Command.SET_KEY | Command.DELETE_KEY:
                number, row, *rest = fields
                if number >= len(self._requested):
                    raise ValueError(f"it sent a key of track {number}, which was not asked for")
                new = [key_of(row, *rest)] if rest else []
                keys = self._edited[self._requested[number]]
                keys[bisect_left(keys, (row,)) : bisect_left(keys, (row + 1,))] = new
            case Command.SET_ROW:
                clock.seek(min(fields[0] / tracks.rows_per_second, MAX_TIME_S))
                self._row = int(clock.time * tracks.rows_per_second + 1e-6)  # it needs no echo
            case Command.PAUSE:
                clock.paused = bool(fields[0])
            case Command.SAVE_TRACKS:
                try:
                    write_tracks(tracks._path, self._edited)
                    log.info("saved %d tracks", len(self._edited))
                except OutputError as error:
                    log.error("%s", error)
