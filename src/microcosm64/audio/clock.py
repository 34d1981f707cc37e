"""Show time as the place in the music that is being heard."""

from time import sleep

from microcosm64.audio.music import Music
from microcosm64.audio.playback import Playback
from microcosm64.audio.prerender import Prerender
from microcosm64.packing import authoring_only
from microcosm64.platform.alsa import open_sink
from microcosm64.platform.sink import SAMPLE_RATE, Sink
from microcosm64.timing.clock import Clock

AHEAD_S = 2.0
"""The longest stall of Python that the music outlasts. A pause or seek still acts at once."""
_LONGEST_WAIT_MS = 250


class MusicClock(Clock):
    """Pausing and seeking move the music too. At any speed but 1 it is silent."""

    def __init__(self, music: Music, duration: float | None, loop: bool, sink: Sink | None) -> None:
        self._prerender = Prerender(music, duration)
        self._sink, self._owns_sink = sink or open_sink(), not sink
        self._playback: Playback | None = None
        super().__init__(duration, loop)

    def close(self) -> None:
        try:
            self._fall_silent()
        finally:
            self._prerender.close()
            if self._owns_sink:
                self._sink.close()

    def _elapsed(self) -> float:
        if not self._playback:
            return super()._elapsed()
        # The synth needs the GIL between kernels. If drawing has starved it, the picture gives way.
        for _ in range(_LONGEST_WAIT_MS):
            if self._sink.backlog >= 0.9 * AHEAD_S:
                break
            sleep(0.001)
        return self._playback.time

    def _set(self, time: float, paused: bool, speed: float) -> None:
        self._fall_silent()
        super()._set(time, paused, speed)
        if not paused and speed == 1:
            place = 2 * int(self._set_to * SAMPLE_RATE)
            loop_length = 2 * int((self.duration or 0) * SAMPLE_RATE) if self.loop else 0
            reader = self._prerender.reader(
                place % loop_length if loop_length else place, loop_length
            )
            self._playback = Playback(reader, self._sink, ahead_s=AHEAD_S)

    @authoring_only  # a packed file cannot pause or seek
    def _fall_silent(self) -> None:
        playback, self._playback = self._playback, None
        if playback:
            self._prerender.is_patient = False  # the music's own code may be in an endless loop
            try:
                playback.close()
            finally:
                self._prerender.is_patient = True
