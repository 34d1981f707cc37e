"""Plays a show in a window, in real time. Scenes are handed a time, and read no clock."""

from datetime import datetime
from time import perf_counter

from microcosm64 import checks
from microcosm64.audio.clock import MusicClock
from microcosm64.audio.music import Music
from microcosm64.gl.context import Closing
from microcosm64.packing import PACKED, mentioned, settled
from microcosm64.platform.sink import Sink
from microcosm64.platform.window import Window
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.show.show import Show
from microcosm64.show.warm_up import warm_up
from microcosm64.timing.clock import Clock
from microcosm64.timing.span import MAX_TIME_S

NOMINAL_FPS = 60
"""What a live frame's index counts in, when the show starts part of the way through."""


class Player(Closing):
    """Loads `show` into `window`. `run()` plays it, or a loop of your own calls `draw()`.

    The picture follows the music, which goes to `sink`, or else to this machine's sound device.
    With no `scale`, a scene that is too slow in the warm-up has its own lowered.
    """

    def __init__(
        self,
        show: Show,
        window: Window,
        *,
        start: float = 0.0,
        scale: float | None = None,
        loop: bool = False,
        mute: bool = False,
        sink: Sink | None = None,
    ) -> None:
        checks.number("start", start, 0, show.duration or MAX_TIME_S)
        self.window, self._scale, self._mute, self._sink = window, scale, mute, sink
        # The window is black, not whatever was on the screen, for as long as the load takes.
        window.output.clear()
        window.swap()
        # First, so that the synth gets a head start.
        self.clock = self._clock_for(show.music, show.duration, loop)
        try:
            self._loaded = self._load(show)
        except BaseException:
            self.clock.close()
            raise
        if start:
            self.clock.seek(start)
        self._last: FrameInfo | None = None
        self._drawn_at = 0.0
        self._frame_s = 1 / NOMINAL_FPS
        self._index = self._seeks = 0

    @property
    def show(self) -> Show:
        return self._loaded.show

    @property
    def has_ended(self) -> bool:
        return self.clock.time == self.show.duration

    def run(self) -> None:
        """Play until the show ends or the window is closed."""
        while self.window.poll() and not self.has_ended:
            self.draw()
            self.window.swap()

    def draw(self) -> None:
        """Draw the frame for the present time. The clock starts with the first."""
        self._last = self._next_info()
        self._loaded.draw(self.window.output, self._last)

    def switch_to(self, show: Show) -> None:
        """Carry on with another show at the same time. If it does not load, this one stays."""
        loaded = self._load(show)
        if show.music is not self.show.music:
            self._hear(show.music, show.duration)
        self._loaded.close()
        self._loaded, self.clock.duration = loaded, show.duration

    def close(self) -> None:
        self._loaded.close()
        self.clock.close()

    def _hear(self, music: Music | None, duration: float | None) -> None:
        old, self.clock = self.clock, self._clock_for(music, duration, self.clock.loop)
        time, paused = old.time, old.paused
        old.close()
        self.clock.speed = old.speed
        self.clock.seek(time)
        self.clock.paused, self.clock.seeks = paused, old.seeks

    def _clock_for(self, music: Music | None, duration: float | None, loop: bool) -> Clock:
        if settled(bool(music)) and music and not self._mute:
            return MusicClock(music, duration, loop, self._sink)
        return Clock(duration, loop)

    def _new_loaded(self, show: Show) -> LoadedShow:
        return LoadedShow(show, self._scale)

    def _load(self, show: Show) -> LoadedShow:
        loaded = self._new_loaded(show)
        try:
            warm_up(loaded, self.window.output, self._scale is None)
        except BaseException:
            loaded.close()
            raise
        return loaded

    def _next_info(self) -> FrameInfo:
        now, time, last = perf_counter(), self.clock.time, self._last
        if not last:
            self.clock.paused = False
        elif mentioned("fps", "iFrameRate") or self._loaded._has_fades:
            self._frame_s += 0.1 * (now - self._drawn_at - self._frame_s)
        self._drawn_at = now
        has_jumped = not last or (
            not PACKED and (time < last.time or self.clock.seeks != self._seeks)
        )
        self._seeks = self.clock.seeks
        delta = time - last.time if last and not has_jumped else self._frame_s
        if not PACKED and not delta and (self.clock.paused or self.has_ended):
            self._loaded.forget()  # or the history would linger in what is edited
        elif last:
            delta = delta or last.delta  # the clock has not ticked, so it is that frame again
        # The TAA's jitter and a shader's feedback go by the index too.
        if mentioned("index", "iFrame", "lens_tangent", "Shadertoy"):
            span = self.show.span_at(time)
            if not last or has_jumped or span != self.show.span_at(last.time):
                self._index = round((time - (span.start if span else 0)) * NOMINAL_FPS)
            elif time != last.time:
                self._index += 1
        return FrameInfo(
            time=time,
            index=self._index,
            delta=delta,
            fps=1 / self._frame_s,
            date=datetime.now(),
            mouse=self.window.mouse,
            keys=self.window.keys,
        )
