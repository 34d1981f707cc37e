"""Plays a show in a window, in real time. Scenes are handed a time, and read no clock."""

from microcosm64 import checks
from microcosm64.audio.clock import MusicClock
from microcosm64.audio.music import Music
from microcosm64.gl.context import Closing
from microcosm64.packing import FEATURES, authoring_only, baked_constant
from microcosm64.platform.sink import Sink
from microcosm64.platform.window import Window
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow
from microcosm64.show.loading import Progress
from microcosm64.show.show import Show
from microcosm64.show.warm_up import warm_up
from microcosm64.timing.clock import Clock, WallClock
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
        _wall_clock: WallClock | None = None,
    ) -> None:
        checks.number("start", start, 0, show.duration or MAX_TIME_S)
        self.window, self._scale, self._mute, self._sink = window, scale, mute, sink
        self._wall_clock = _wall_clock or WallClock()
        self._progress: Progress | None = None
        scenes = show.scenes.values()
        # A shader loads in one step, and so has no progress to show.
        if baked_constant(bool(show._loading) or not all(each._is_one_shader for each in scenes)):
            steps = sum(len(show._warm_up_times(span)) for span in show.scenes)
            self._progress = Progress(window, len({*map(id, scenes)}) + steps, show._loading)
            self._progress.step()
        else:  # black, and not whatever was on the screen
            window.output.clear()
            window.swap()
        # First, so that the synth gets a head start.
        self.clock = self._clock_for(show.music, show.duration, loop)
        try:
            self._loaded = self._load(show)
        except BaseException:
            self.clock.close()
            raise
        self._progress = None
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
            self._switch_music(show.music, show.duration)
        self._loaded.close()
        self._loaded, self.clock.duration = loaded, show.duration

    def close(self) -> None:
        self._loaded.close()
        self.clock.close()

    def _switch_music(self, music: Music | None, duration: float | None) -> None:
        old, self.clock = self.clock, self._clock_for(music, duration, self.clock.loop)
        time, paused = old.time, old.paused
        old.close()
        self.clock.speed = old.speed
        self.clock.seek(time)
        self.clock.paused, self.clock.seeks = paused, old.seeks

    def _clock_for(self, music: Music | None, duration: float | None, loop: bool) -> Clock:
        if isinstance(music, Music) and not self._mute:
            return MusicClock(music, duration, loop, self._sink)
        return Clock(duration, loop, self._wall_clock.now)

    def _new_loaded(self, show: Show) -> LoadedShow:
        return LoadedShow(show, self._scale, _progress=self._progress)

    def _load(self, show: Show) -> LoadedShow:
        loaded = self._new_loaded(show)
        try:
            warm_up(
                loaded,
                self.window.output,
                self._scale is None,
                self._wall_clock.now,
                self._progress,
            )
        except BaseException:
            loaded.close()
            raise
        return loaded

    @authoring_only  # a packed file cannot seek or loop
    def _has_jumped(self, time: float, last_time: float) -> bool:
        seeks, self._seeks = self._seeks, self.clock.seeks
        return time < last_time or seeks != self._seeks

    def _count_frame(self, time: float, last: FrameInfo | None, has_jumped: bool) -> None:
        """The TAA's jitter and a shader's feedback go by the index."""
        now, span = self._wall_clock.now(), self.show.span_at(time)
        if last:
            self._frame_s += 0.1 * (now - self._drawn_at - self._frame_s)
        self._drawn_at = now
        if not last or has_jumped or span != self.show.span_at(last.time):
            self._index = round((time - (span.start if span else 0)) * NOMINAL_FPS)
        elif time != last.time:
            self._index += 1

    def _next_info(self) -> FrameInfo:
        time, last = self.clock.time, self._last
        if not last:
            self.clock.paused = False
        has_jumped = self._has_jumped(time, last.time if last else 0.0)
        if FEATURES.frame_count:
            self._count_frame(time, last, has_jumped)
        delta = time - last.time if last and not has_jumped else self._frame_s
        if __debug__ and not delta and (self.clock.paused or self.has_ended):
            self._loaded.forget()  # or the history would linger in what is edited
        elif last:
            delta = delta or last.delta  # the clock has not ticked, so it is that frame again
        return FrameInfo(
            time=time,
            index=self._index,
            delta=delta,
            fps=1 / self._frame_s,
            date=self._wall_clock.date() if FEATURES.date else None,
            mouse=self.window.mouse,
            keys=self.window.keys,
        )
