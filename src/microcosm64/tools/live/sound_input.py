"""A microphone, or what the machine is playing."""

import logging
from contextlib import suppress
from threading import Event, Thread
from time import perf_counter
from typing import Any

import numpy as np

from microcosm64.errors import SourceError
from microcosm64.gl.context import Closing
from microcosm64.platform.sink import SAMPLE_RATE
from microcosm64.tools.live.libraries import library
from microcosm64.tools.live.sample_ring import SampleRing

log = logging.getLogger(__name__)

LOOPBACK = "loopback"
_BLOCK_FRAMES = 256
_RESCAN_S = 0.2


def sound_inputs() -> list[Any]:
    inputs: list[Any] = library("soundcard").all_microphones(include_loopback=True)
    return inputs


def _chosen(wanted: str) -> Any:
    """The default one, that of the default speakers, or the only one with `wanted` in its name."""
    soundcard, inputs = library("soundcard"), sound_inputs()
    found = [each for each in inputs if wanted in (each.id, each.name)]
    with suppress(IndexError, RuntimeError):  # there is no default
        if not wanted:
            found = [soundcard.default_microphone()]
        elif wanted.casefold() == LOOPBACK:
            speakers = soundcard.default_speaker().id
            found = [each for each in inputs if each.id in (speakers, f"{speakers}.monitor")]
    if wanted and not found:
        found = [
            each for each in inputs if wanted.casefold() in f"{each.name} {each.id}".casefold()
        ]
    if len(found) != 1:
        problem = f"{len(found) or 'no'} sound inputs match {wanted or 'the default'!r}"
        names = ", ".join(repr(each.name) for each in found or inputs) or "none"
        raise SourceError(f"{problem} (put SOURCE before --input): there are {names}")
    return found[0]


class SoundInput(Closing):
    """A thread fills `ring` from the device, and with silence while that is unplugged."""

    def __init__(self, wanted: str) -> None:
        device = _chosen(wanted)
        self._id, self.name = device.id, device.name
        self.ring, self._stop = SampleRing(), Event()
        self._thread = Thread(target=self._listen, name="sound input", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._thread.join(1)  # a device that has hung never lets it go

    def _device(self) -> Any:
        return next((each for each in sound_inputs() if each.id == self._id), None)

    def _listen(self) -> None:
        self._is_lost = False
        while not self._stop.is_set():
            with suppress(Exception):  # each system's library has its own for a device that goes
                if device := self._device():
                    self._record(device)
            if not (self._is_lost or self._stop.is_set()):
                log.warning("the sound input %r is gone: it is silent until it returns", self.name)
                self._is_lost = True
            self._stop.wait(_RESCAN_S)
            self.ring.catch_up()

    def _record(self, device: Any) -> None:
        with device.recorder(SAMPLE_RATE, min(device.channels, 2), _BLOCK_FRAMES) as recorder:
            if self._is_lost:
                log.info("the sound input %r is back", self.name)
            self._is_lost, seen_at = False, perf_counter()
            self.ring.catch_up()
            while not self._stop.is_set():
                self.ring.write(np.nan_to_num(recorder.record()).clip(-1, 1))
                # A sound server would move the stream to another device, which nobody asked for.
                if perf_counter() - seen_at > _RESCAN_S:
                    if not self._device():
                        return
                    seen_at = perf_counter()
