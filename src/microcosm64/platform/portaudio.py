"""Sound on Windows and macOS, through sounddevice.

PortAudio's callback is a kernel, so it runs without the GIL, as the loop that feeds ALSA does.
"""

import atexit
import ctypes
import sys
from contextlib import suppress
from math import inf
from typing import Annotated, Any

from microcosm64.kernels.c_calls import call
from microcosm64.kernels.frontend import compile_callback
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.platform.sink import (
    LATENCY_S,
    RING_FRAMES,
    SAMPLE_RATE,
    RingSink,
    StreamState,
    audible,
)

BLOCK_FRAMES = 256
_STATES = 16
_CONTINUE = 0
_PERF_COUNTER = "PyTime_PerfCounterRaw" if sys.version_info >= (3, 13) else "_PyTime_GetPerfCounter"
"""In nanoseconds, with no need of the GIL. The first stores its answer, the second returns it."""

_open_sinks: set["PortAudioSink"] = set()
"""PortAudio has the address of their memory."""


@record
class Block:
    samples: Annotated[Array[f32], 2 * BLOCK_FRAMES]


@record
class Times:
    """PaStreamCallbackTimeInfo."""

    input_adc: float
    current: float
    output_dac: float


@record
class Feed:
    """What the callback shares with its sink."""

    now_ns: int
    """First, so that its address is the record's."""
    address: int
    perf_counter: int
    latency_s: float
    turn: int
    states: Annotated[Array[StreamState], _STATES]
    """A flush turns to the next, so a callback that is under way can finish with the old one."""
    ring: Annotated[Array[f32], 2 * RING_FRAMES]


@kernel
def fill(recorded: int, out: Block, frames: int, times: Times, status: int, feed: Feed) -> int:
    """A PaStreamCallback. It moves a block from the ring, and notes when that will be heard."""
    state = feed.states[feed.turn]
    sent = state.sent
    count = min(state.written - sent, BLOCK_FRAMES) if state.is_running else 0
    for index in range(2 * BLOCK_FRAMES):
        sample = feed.ring[(2 * sent + index) % (2 * RING_FRAMES)] * 1.0
        out.samples[index] = audible(sample) if index < 2 * count else 0.0
    if count > 0:
        returned_ns = call(feed.perf_counter, feed.address, 0, 0)
        # Some hosts give no times, and then the stream's own estimate must do.
        wait_s = times.output_dac - times.current or feed.latency_s
        state.origin = (feed.now_ns or returned_ns) / 1e9 + wait_s - sent / SAMPLE_RATE
        state.sent = sent + count
    return _CONTINUE


def new_feed() -> Any:
    feed: Any = Feed(0, 0, 0, 0.0, 0)  # type: ignore[call-arg]
    feed.address = ctypes.addressof(feed)
    feed.perf_counter = ctypes.cast(ctypes.pythonapi[_PERF_COUNTER], ctypes.c_void_p).value
    return feed


class PortAudioSink(RingSink):
    """The default device. If there is none, this raises OSError."""

    def __init__(self) -> None:
        import sounddevice

        super().__init__()
        self._feed = feed = new_feed()
        self._expected_stops = 0
        self._ring = memoryview(feed.ring).cast("B").cast("f")
        self._start_a_state()
        try:
            # sounddevice offers this class to those who bring a callback in machine code.
            self._stream = sounddevice._StreamBase(
                "output",
                SAMPLE_RATE,
                BLOCK_FRAMES,
                channels=2,
                dtype="float32",
                latency=LATENCY_S,
                callback=compile_callback(fill.python),
                userdata=sounddevice._ffi.cast("void *", feed.address),
                finished_callback=self._on_stop,
            )
            feed.latency_s = self._stream.latency
            self._stream.start()
        except sounddevice.PortAudioError as error:
            raise OSError(f"the default device does not open ({error})") from None
        _open_sinks.add(self)

    def flush(self) -> None:
        if self._state.has_device:
            self._state.is_running = False
            is_silent = not self._state.sent or self._is_answered(self._drop)
            if is_silent and self._stream.active:
                self._start_a_state()
            else:
                self._lose_device()
        super().flush()

    def close(self) -> None:
        import sounddevice

        self._state.is_running = False
        if not self._is_answered(self._release):
            self._lose_device()
            atexit.unregister(sounddevice._exit_handler)  # which would wait for the stream too
        self._state.has_device = False

    def _start_a_state(self) -> None:
        feed = self._feed
        turn = (feed.turn + 1) % _STATES
        feed.states[turn] = StreamState(0, 0, inf, True, True)
        feed.turn, self._state = turn, feed.states[turn]

    def _drop(self) -> None:
        """PortAudio discards what the device holds only when its stream is aborted."""
        import sounddevice

        with suppress(sounddevice.PortAudioError):  # the stream is then not active
            self._expected_stops += 1
            self._stream.abort()
            self._stream.start()

    def _release(self) -> None:
        self._stream.close()
        _open_sinks.discard(self)

    def _on_stop(self) -> None:
        if self._expected_stops:  # a host may report an abort after the stream has started again
            self._expected_stops -= 1
        elif self._state.is_running:
            self._lose_device()
