"""The thread that pulls sound from a callback."""

from array import array
from threading import Event, Thread

from microcosm64 import checks
from microcosm64.audio.music import Callback
from microcosm64.errors import ArgumentError, brief
from microcosm64.gl.context import Closing
from microcosm64.platform.alsa import open_sink
from microcosm64.platform.sink import Sink

BLOCK_FRAMES = 1024


class Playback(Closing):
    """Plays what `callback` puts in each block of 1,024 stereo frames, which starts as zeros.

    The callback runs on a thread of its own, `ahead_s` before the device has room. The sound
    outlasts a stall of Python that long, but is heard that much later, plus the device's 0.1 s.
    """

    def __init__(
        self, callback: Callback, sink: Sink | None = None, *, ahead_s: float = 0.05
    ) -> None:
        if not callable(callback):
            raise ArgumentError(f"callback must be a function of a block, not {brief(callback)}")
        checks.number("ahead_s", ahead_s, 0.05, 5)
        self._sink, self._owns_sink = sink or open_sink(), not sink
        self._error: BaseException | None = None
        self._stop = Event()
        self._thread = Thread(
            target=self._pull, args=(callback, ahead_s), name="playback", daemon=True
        )
        self._thread.start()

    @property
    def time(self) -> float:
        """Seconds that have been heard. If the callback has raised an error, so does this."""
        self._raise_any_error()
        return self._sink.time

    def close(self) -> None:
        """Fall silent at once. An error of the callback's that nobody has seen is raised here."""
        if not self._stop.is_set():
            self._stop.set()
            self._thread.join()
            if self._owns_sink:
                self._sink.close()
            else:
                self._sink.flush()
            self._raise_any_error()

    def _raise_any_error(self) -> None:
        error, self._error = self._error, None
        if error:
            raise error

    def _pull(self, callback: Callback, ahead_s: float) -> None:
        try:
            while not self._stop.is_set():
                wait_s = self._sink.backlog - ahead_s
                if wait_s > 0:
                    self._stop.wait(wait_s + 0.001)
                else:
                    block = array("f", bytes(8 * BLOCK_FRAMES))
                    callback(block)
                    self._sink.write(block)
        except BaseException as error:
            self._error = error
