"""Where sound goes, and the clock of the sample that is being heard."""

import logging
from collections.abc import Callable
from math import inf
from threading import Thread
from time import perf_counter
from typing import Any

from microcosm64.gl.context import Closing
from microcosm64.kernels.types import record

log = logging.getLogger(__name__)

SAMPLE_RATE = 44100
LATENCY_S = 0.1
"""How much a device holds."""
RING_FRAMES = 2**18
"""About 6 s."""
PATIENCE_S = 3
"""How long a device may take nothing, or give no answer. A wireless one is slow to wake."""
_LONGEST_GAP_S = 0.25
"""A longer gap between two looks at a device counts as this: we may have been suspended too."""

Samples = Any
"""A flat buffer of float32, left and right in turn: an array.array, a memoryview or NumPy's."""


@record
class StreamState:
    """What a sink's threads share. Each field is one word, so no reader sees half a write."""

    written: int
    """Frames that the sink has been given."""
    sent: int
    """Frames that the device has taken."""
    origin: float
    """When frame 0 was heard, by `perf_counter`, which on Linux is CLOCK_MONOTONIC."""
    has_device: bool
    is_running: bool


def audible(sample: float) -> float:
    """Neither NaN nor an overload may reach a speaker."""
    return min(max(sample, -1.0), 1.0) if sample == sample else 0.0


class Sink(Closing):
    """Takes stereo samples and keeps their time. This one is silent: subclasses add a device."""

    def __init__(self) -> None:
        self._state = StreamState(0, 0, inf, False, False)
        self._time = 0.0

    def write(self, block: Samples) -> None:
        """Queue interleaved float32 samples. It does not wait: pace yourself by `backlog`."""
        state = self._state
        if not state.has_device and not state.written:
            state.origin = perf_counter()
        state.written += len(block) // 2

    @property
    def backlog(self) -> float:
        """Seconds of sound that wait for room in the device."""
        state = self._state
        if state.has_device:
            return (state.written - state.sent) / SAMPLE_RATE
        return state.written / SAMPLE_RATE - self._heard() - LATENCY_S

    @property
    def time(self) -> float:
        """Seconds that have been heard. It never goes back, nor past what the device has."""
        if __debug__ and self._state.has_device:
            self._check_device()
        self._time = max(self._time, self._heard())
        return self._time

    def flush(self) -> None:
        """Drop what has not been heard, and start the time from 0 again."""
        state = self._state
        state.written = state.sent = 0
        state.origin, self._time = inf, 0.0

    def close(self) -> None:
        """There is nothing to give back."""

    def _check_device(self) -> None:
        """There is none to check."""

    def _heard(self) -> float:
        state = self._state
        submitted = state.sent if state.has_device else state.written
        return max(min(perf_counter() - state.origin, submitted / SAMPLE_RATE), 0.0)


class RingSink(Sink):
    """A sink that keeps what is written in a ring, from which another thread feeds a device."""

    _request: Thread | None = None

    def __init__(self) -> None:
        super().__init__()
        self._state.has_device = True
        self._ring = memoryview(bytearray(8 * RING_FRAMES)).cast("f")
        if __debug__:
            self._sent_before, self._checked_at, self._stalled_s = 0, perf_counter(), 0.0

    def write(self, block: Samples) -> None:
        samples = memoryview(block)
        start = 2 * (self._state.written % RING_FRAMES)
        fits = min(len(samples), len(self._ring) - start)
        self._ring[start : start + fits] = samples[:fits]
        self._ring[: len(samples) - fits] = samples[fits:]
        super().write(block)

    def _is_answered(self, request: Callable[[], object], wait_s: float = PATIENCE_S) -> bool:
        """Call the device's library, which never returns while the sound server hangs.

        A request that is late goes on in the background, and any later ones queue behind it.
        """
        earlier = self._request

        def run() -> None:
            if earlier:
                earlier.join()
            request()

        self._request = Thread(target=run, name="sound request", daemon=True)
        self._request.start()
        self._request.join(wait_s if self._state.has_device else 0)
        return not self._request.is_alive()

    def _check_device(self) -> None:
        """The thread that feeds it may be stuck in a call, or no longer be called."""
        state, now = self._state, perf_counter()
        is_stalled = self._sent_before == state.sent < state.written
        gap_s = min(now - self._checked_at, _LONGEST_GAP_S)
        self._stalled_s = self._stalled_s + gap_s if is_stalled else 0.0
        self._sent_before, self._checked_at = state.sent, now
        if self._stalled_s > PATIENCE_S:
            self._lose_device()

    def _lose_device(self) -> None:
        """Keep time in silence, from where the sound stopped."""
        if __debug__:
            if not (state := self._state).has_device:
                return
            # The thread that feeds the device may yet wake, and must not move the clock then.
            state.is_running = False
            self._state = StreamState(state.written, state.sent, state.origin, True, False)
        log.warning("the sound device has failed: playing on in silence")
        self._state.origin = perf_counter() - self._heard()
        self._state.has_device = False
