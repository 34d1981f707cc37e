"""Messages from MIDI ports. The library queues them, so no thread of Python's is needed."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf
from time import perf_counter
from typing import Any

from microcosm64.errors import SourceError
from microcosm64.gl.context import Closing
from microcosm64.tools.live.libraries import library

log = logging.getLogger(__name__)

NAME = "MICROCOSM"
_QUEUED = 2**14
_RESCAN_S = 0.5
_DRIFT = 1e-3
"""More than a port's clock can gain on ours, in seconds a second."""


@contextmanager
def _no_stderr() -> Iterator[None]:
    """JACK's library prints five lines there when it has no server."""
    kept = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def _new_client() -> Any:
    """Of the first of the system's MIDI services that answers."""
    rtmidi = library("rtmidi")
    for api in rtmidi.get_compiled_api():
        if api != rtmidi.API_LINUX_ALSA or os.path.exists("/dev/snd/seq"):
            with suppress(rtmidi.RtMidiError), _no_stderr():
                client = rtmidi.MidiIn(api, NAME, _QUEUED)
                client.ignore_types(timing=False)
                return client
    raise SourceError("there is no MIDI service: load ALSA's snd-seq module, or start JACK")


def midi_ports() -> list[str]:
    client = _new_client()
    try:
        return [*client.get_ports()]
    finally:
        client.delete()


class _Port:
    def __init__(self, client: Any) -> None:
        self.client, self._time, self._lead = client, 0.0, inf

    def next(self) -> tuple[float, list[int]] | None:
        """A message has only the time since the last, so the promptest ones tie that to ours."""
        if not (found := self.client.get_message()):
            return None
        self._time += found[1]
        self._lead = min(self._lead + _DRIFT * found[1], perf_counter() - self._time)
        return self._time + self._lead, found[0]


class MidiInput(Closing):
    """Opens every port with `wanted` in its name, as it is plugged in.

    With no name it has a port of its own too, for other programs to send to.
    """

    def __init__(self, wanted: str) -> None:
        self._wanted, self._finder = wanted.casefold(), _new_client()
        self._ports: dict[str, _Port] = {}
        self._rescan()
        if wanted and not self._ports:
            names = ", ".join(map(repr, self._finder.get_ports())) or "none"
            self.close()
            problem = f"no MIDI port matches {wanted!r} (put SOURCE before --midi)"
            raise SourceError(f"{problem}: there are {names}")
        if not wanted:
            with suppress(NotImplementedError, library("rtmidi").RtMidiError):  # on Windows
                self._ports[""] = _Port(_new_client().open_virtual_port("in"))

    def messages(self) -> Iterator[tuple[float, list[int]]]:
        """Each with when it came, on the `perf_counter`. The ports take turns."""
        if perf_counter() - self._scanned_at > _RESCAN_S:
            self._rescan()
        ports = [*self._ports.values()]
        while ports:
            port = ports.pop(0)
            if message := port.next():
                ports.append(port)
                yield message

    def close(self) -> None:
        for client in self._finder, *(port.client for port in self._ports.values()):
            client.delete()
        self._ports = {}

    def _rescan(self) -> None:
        self._scanned_at, names = perf_counter(), self._finder.get_ports()
        for name in self._ports.keys() - {"", *names}:
            log.warning("the MIDI port %r is gone: it is taken up again if it returns", name)
            self._ports.pop(name).client.delete()
        for name in names:
            if name not in self._ports and self._wanted in name.casefold():
                client = _new_client()
                try:
                    client.open_port(client.get_ports().index(name))
                except (ValueError, library("rtmidi").RtMidiError):  # it is busy, or has just gone
                    client.delete()
                    continue
                self._ports[name] = _Port(client)
                log.info("listening to the MIDI port %r", name)
