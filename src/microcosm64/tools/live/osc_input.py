"""Open Sound Control over UDP."""

import logging
import re
import socket
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from threading import Thread
from time import perf_counter, sleep
from typing import Any

from microcosm64.errors import ArgumentError
from microcosm64.gl.context import Closing
from microcosm64.tools.live.libraries import library

log = logging.getLogger(__name__)

MAX_PACKET_BYTES = 8192
_QUEUED = 1024
"""In a flood, the oldest packets past this many are dropped."""
_BURST = 16
"""After this many packets the thread rests for a millisecond, which leaves Python to the frame."""
_BUNDLE, _BUNDLE_HEADER_BYTES = b"#bundle\0", 16
_MESSAGE = re.compile(rb"/[^\0]{0,255}\0{1,4}(,[ihfdsTF]{0,4}\0|\Z)")

Message = tuple[str, list[Any]]


def messages_in(packet: bytes) -> Iterator[Message | None]:
    """None for each that is malformed. A bundle takes effect at once, whatever its time tag."""
    osc = library("pythonosc.osc_message")
    # The library's own reader of bundles never returns from an element of negative length.
    left = deque([packet])
    while left:
        part = left.popleft()
        if part.startswith(_BUNDLE):
            at, elements = _BUNDLE_HEADER_BYTES, []
            while at < len(part):
                end = at + 4 + int.from_bytes(part[at : at + 4], "big")
                elements.append(part[at + 4 : end] if end <= len(part) else b"")
                at = end
            left.extendleft(reversed(elements))
            continue
        message = None
        with suppress(osc.ParseError, UnicodeError):
            if _MESSAGE.match(part):
                parsed = osc.OscMessage(part)
                message = parsed.address, parsed.params
        yield message


class OscInput(Closing):
    """Listens at "[HOST:]PORT", on this machine alone unless a host is named.

    A thread only notes when each packet comes. It is read in `messages`.
    """

    def __init__(self, address: str) -> None:
        library("pythonosc.osc_message")
        found = re.fullmatch(r"(?:\[?(.*?)\]?:)?(\d{1,5})", address.strip())
        if not found or not 0 < int(found[2]) < 65536:
            raise ArgumentError(f"OSC's address is PORT or HOST:PORT, not {address!r}")
        host = "127.0.0.1" if found[1] in (None, "", "localhost") else found[1]
        try:
            family, *_, place = socket.getaddrinfo(host, found[2], type=socket.SOCK_DGRAM)[0]
            self._socket = socket.socket(family, socket.SOCK_DGRAM)
        except (OSError, UnicodeError) as error:
            raise ArgumentError(f"cannot find the host {host!r} for OSC: {error}") from None
        try:
            self._socket.bind(place)
        except OSError as error:
            self._socket.close()
            raise ArgumentError(f"cannot listen for OSC at {address}: {error.strerror}") from None
        self._socket.settimeout(0.1)
        self._packets = deque[tuple[float, bytes]](maxlen=_QUEUED)
        self._reading: Iterator[Message | None] = iter(())
        self._is_open, self._has_warned, self._came_at = True, False, 0.0
        self._thread = Thread(target=self._receive, name="OSC", daemon=True)
        self._thread.start()
        log.info("listening for OSC at %s, port %s", host, found[2])

    def messages(self) -> Iterator[tuple[float, Message | None]]:
        """Each with when it came, on the `perf_counter`. What is not taken now waits."""
        while True:
            for message in self._reading:
                if not (message or self._has_warned):
                    self._has_warned = True
                    log.warning("an OSC packet was malformed or too long: all such are ignored")
                yield self._came_at, message
            if not self._packets:
                return
            self._came_at, packet = self._packets.popleft()
            self._reading = messages_in(packet if len(packet) <= MAX_PACKET_BYTES else b"")
            yield self._came_at, None  # so that even an empty bundle counts against the time

    def close(self) -> None:
        self._is_open = False
        self._thread.join()
        self._socket.close()

    def _receive(self) -> None:
        for number in count():
            if not self._is_open:
                return
            with suppress(OSError):  # nothing came in time or, on Windows, it was too long
                packet = self._socket.recv(MAX_PACKET_BYTES + 1)
                self._packets.append((perf_counter(), packet))
            if not number % _BURST:
                sleep(0.001)
