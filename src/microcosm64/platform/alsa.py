"""Sound through ALSA.

The loop that feeds the device is a kernel, so it runs without the GIL: a long draw or a garbage
collection cannot starve it.
"""

import ctypes
import logging
import sys
from threading import Thread
from typing import Any

from microcosm64.kernels.c_calls import call
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.platform.libraries import Handle
from microcosm64.platform.sink import (
    LATENCY_S,
    PATIENCE_S,
    SAMPLE_RATE,
    RingSink,
    Samples,
    Sink,
    StreamState,
    audible,
)

log = logging.getLogger(__name__)

_PLAYBACK, _NON_BLOCKING, _FLOAT_LE, _INTERLEAVED, _EAGAIN, _CLOCK_MONOTONIC = 0, 1, 14, 3, 11, 1
_NAP_US = 4000
_PATIENCE = PATIENCE_S * 1_000_000 // _NAP_US
"""Naps for which a device may take nothing."""
_OPENING_S = 8
"""The first client may have to wait for the sound server to start."""
_ERROR_COST = 100
"""An underrun is mended at the first try. Eight errors in a row are a device that has gone."""


@record
class Addresses:
    """What the pump calls, and on what."""

    write: int
    delay: int
    prepare: int
    clock: int
    sleep: int
    device: int
    ring: int
    results: int


@kernel
def pump(state: StreamState, ring: Array[f32], results: Array[int], at: Addresses) -> None:
    """Move frames from the ring to the device, until told to stop or the device fails."""
    ring_frames, waited, safe = len(ring) // 2, 0, 2 * state.sent
    while state.is_running and waited < _PATIENCE:
        written, start = state.written, state.sent % ring_frames
        for index in range(safe, 2 * written):
            ring[index % len(ring)] = audible(ring[index % len(ring)] * 1.0)
        safe, count = 2 * written, min(written - state.sent, ring_frames - start)
        taken = call(at.write, at.device, at.ring + 8 * start, count) if count else 0
        if taken > 0:
            state.sent += taken
            waited = 0
            continue
        if taken == -_EAGAIN:
            # It is full, so it has started, and its delay tells what is being heard.
            call(at.delay, at.device, at.results, 0)
            call(at.clock, _CLOCK_MONOTONIC, at.results + 8, 0)
            state.origin = results[1] + results[2] / 1e9 - (state.sent - results[0]) / SAMPLE_RATE
        elif taken:
            call(at.prepare, at.device, 0, 0)
            waited += _ERROR_COST
        waited += count > 0
        call(at.sleep, _NAP_US, 0, 0)


def _address(thing: Any) -> int:
    return ctypes.cast(thing, ctypes.c_void_p).value or 0


def _open(alsa: Any, device: Handle) -> Any:
    """Gives ALSA's error, or 0."""
    shape = _FLOAT_LE, _INTERLEAVED, 2, SAMPLE_RATE, True, round(LATENCY_S * 1e6)
    failure = alsa.snd_pcm_open(ctypes.byref(device), b"default", _PLAYBACK, _NON_BLOCKING)
    return failure or alsa.snd_pcm_set_params(device, *shape)


class AlsaSink(RingSink):
    """ALSA's default device. If there is none, this raises OSError."""

    def __init__(self) -> None:
        super().__init__()
        self._alsa = alsa = ctypes.CDLL("libasound.so.2")
        alsa.snd_lib_error_set_handler(alsa.snd_asoundlib_version)  # which says nothing
        self._device = device = Handle()
        self._thread: Thread | None = None
        if __debug__:
            self._open_in_time()
        elif _open(alsa, device):
            raise OSError
        results = (ctypes.c_int64 * 3)()
        functions = alsa.snd_pcm_writei, alsa.snd_pcm_delay, alsa.snd_pcm_prepare
        from_libc = alsa.clock_gettime, alsa.usleep
        data = device, (ctypes.c_char * 1).from_buffer(self._ring), results
        addresses = Addresses(*map(_address, (*functions, *from_libc, *data)))
        self._pump = pump.bind(self._state, self._ring, results, addresses)

    def write(self, block: Samples) -> None:
        super().write(block)
        if not self._thread and self._state.has_device:
            self._state.is_running = True
            self._thread = Thread(target=self._feed, name="alsa", daemon=True)
            self._thread.start()

    def flush(self) -> None:
        if self._thread and self._state.has_device and not self._is_answered(self._drop):
            self._lose_device()
        super().flush()

    def close(self) -> None:
        if not self._is_answered(self._release):
            self._lose_device()
        self._state.has_device = False

    def _open_in_time(self) -> None:
        errors: list[int] = []
        if not self._is_answered(
            lambda: errors.append(_open(self._alsa, self._device)), _OPENING_S
        ):
            self._state.has_device = False
            self.close()
            raise TimeoutError("the sound server does not answer")
        if errors != [0]:
            self.close()
            raise OSError("ALSA's default device does not open")

    def _feed(self) -> None:
        # No sooner: PulseAudio misjudges the delay of a stream that has stood ready and idle.
        self._alsa.snd_pcm_prepare(self._device)
        self._pump()
        if self._state.is_running:
            self._lose_device()

    def _drop(self) -> None:
        self._stop()
        self._alsa.snd_pcm_drop(self._device)

    def _release(self) -> None:
        self._stop()
        if self._device:
            self._alsa.snd_pcm_close(self._device)
            self._device = Handle()

    def _stop(self) -> None:
        self._state.is_running = False
        if self._thread:
            self._thread.join()
        self._thread = None


def open_sink() -> Sink:
    """This machine's sound device or, if it has none, silence."""
    try:
        if sys.platform != "linux":
            from microcosm64.platform.portaudio import PortAudioSink

            return PortAudioSink()
        return AlsaSink()
    except OSError as error:
        log.warning("there is no sound, as %s: see microcosm doctor", error)
        return Sink()
