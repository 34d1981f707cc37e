"""The beat as a performer sets it, by tapping or by MIDI clock. Times are the `perf_counter`'s."""

from collections import deque

TICKS_PER_BEAT = 24
_LONGEST_BEAT_S, _SHORTEST_BEAT_S = 2.0, 0.1


class LiveBeat:
    """It runs on at the last tempo that it was given."""

    def __init__(self) -> None:
        self.is_set = False
        self._time = self._beat = self._per_s = 0.0
        self._taps, self._ticks = deque[float](maxlen=8), deque[float](maxlen=4 * TICKS_PER_BEAT)
        self._tap_beat = self._tick = 0
        self._is_running = True

    @property
    def bpm(self) -> float:
        return 60 * self._per_s

    def at(self, time: float) -> float:
        return self._beat + (time - self._time) * self._per_s * self._is_running

    def tap(self, time: float, beat_now: float, beats_per_bar: int) -> None:
        """The first of a run of taps starts a bar, and from the second on they give the tempo."""
        taps = self._taps
        if taps and time - taps[-1] < _SHORTEST_BEAT_S:
            return
        if not taps or time - taps[-1] > _LONGEST_BEAT_S:
            taps.clear()
            self._tap_beat = round(beat_now / beats_per_bar) * beats_per_bar - 1
        taps.append(time)
        self._tap_beat += 1
        if len(taps) > 1:
            self._per_s, self.is_set = (len(taps) - 1) / (time - taps[0]), True
        self._time, self._beat, self._is_running = time, self._tap_beat, True

    def tick(self, time: float) -> None:
        ticks = self._ticks
        if ticks and time - ticks[-1] > 4 * _LONGEST_BEAT_S / TICKS_PER_BEAT:
            ticks.clear()
        ticks.append(time)
        if len(ticks) > TICKS_PER_BEAT // 4 and time > ticks[0]:
            self._per_s = (len(ticks) - 1) / (time - ticks[0]) / TICKS_PER_BEAT
        if self._is_running:
            self._time, self._beat, self.is_set = time, self._tick / TICKS_PER_BEAT, True
            self._tick += 1

    def locate(self, time: float, sixteenths: int) -> None:
        """The next tick is at that place in the song."""
        self._time, self._beat, self._tick = time, sixteenths / 4, sixteenths * TICKS_PER_BEAT // 4

    def run(self, time: float, is_running: bool) -> None:
        self._time, self._beat, self._is_running = time, self.at(time), is_running
