"""Sound on Windows and macOS, through sounddevice."""

import atexit
from threading import Lock
from time import perf_counter
from typing import Any

import numpy as np

from microcosm64.platform.sink import LATENCY_S, RING_FRAMES, SAMPLE_RATE, RingSink


class PortAudioSink(RingSink):
    """The default device. If there is none, this raises OSError."""

    def __init__(self) -> None:
        import sounddevice

        super().__init__()
        self._lock = Lock()
        self._frames = np.asarray(self._ring).reshape(-1, 2)
        try:
            self._stream = sounddevice.OutputStream(
                SAMPLE_RATE,
                channels=2,
                dtype="float32",
                latency=LATENCY_S,
                callback=self._fill,
                finished_callback=self._on_stop,
            )
            self._flow.is_running = True
            self._stream.start()
        except sounddevice.PortAudioError as error:
            raise OSError(f"the default device does not open ({error})") from None

    def flush(self) -> None:
        with self._lock:
            super().flush()

    def close(self) -> None:
        import sounddevice

        self._flow.is_running = False
        if not self._is_answered(self._stream.close):
            self._lose_device()
            atexit.unregister(sounddevice._exit_handler)  # which would wait for the stream too
        self._flow.has_device = False

    def _fill(self, out: Any, frames: int, times: Any, status: Any) -> None:
        with self._lock:
            flow = self._flow
            end = min(flow.sent + frames, flow.written) if flow.has_device else 0
            places = np.arange(flow.sent, end) % RING_FRAMES
            out[:] = 0
            out[: len(places)] = np.nan_to_num(self._frames[places]).clip(-1, 1)
            if len(places):
                # Some hosts give no times, and then the stream's own estimate must do.
                wait_s = times.outputBufferDacTime - times.currentTime or self._stream.latency
                flow.origin = perf_counter() + wait_s - flow.sent / SAMPLE_RATE
                flow.sent += len(places)

    def _on_stop(self) -> None:
        if self._flow.is_running:
            self._lose_device()
