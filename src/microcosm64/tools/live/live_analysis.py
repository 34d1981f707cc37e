"""Levels, spectra and onsets of a sound that is still arriving."""

from array import array
from math import ceil
from time import perf_counter

from microcosm64.audio.analysis import CENTRE_STEPS, ONSET_WAIT_STEPS, Analysis, OnsetDetector
from microcosm64.audio.music import Recording
from microcosm64.audio.spectrogram import KEPT_STEPS, STEPS_PER_S, WINDOW
from microcosm64.platform.sink import SAMPLE_RATE
from microcosm64.tools.live.sample_ring import SampleRing

_STEP_FRAMES = SAMPLE_RATE // STEPS_PER_S


class LiveAnalysis(Analysis):
    """Whatever time it is asked for, it gives the newest. Its steps count from the ring's start."""

    def __init__(self, ring: SampleRing) -> None:
        super().__init__(Recording(b""))
        self.music.duration, self._input = float("inf"), ring

    def step_at(self, time: float) -> int:
        step = ceil(self._input.written / _STEP_FRAMES)
        self.oldest_step = step - KEPT_STEPS
        return step

    def window(self, step: int) -> "array[float]":
        """That of a step that is not yet over ends at the newest sample."""
        end = min(step * _STEP_FRAMES, self._input.written)
        return array("f", self._input.read(end - WINDOW, WINDOW).tobytes())

    def magnitudes(self, first: int, last: int) -> "array[float]":
        unfinished = range(max(self._input.written // _STEP_FRAMES + 1, first), last + 1)
        ring = super().magnitudes(first, last)
        for step in unfinished:
            self._steps[step % KEPT_STEPS] = -KEPT_STEPS
        return ring

    def levels_at(
        self, time: float, bands: int, low_hz: float, high_hz: float, decay_s: float
    ) -> list[float]:
        newest = (self.step_at(time) - CENTRE_STEPS + 1e-6) / STEPS_PER_S
        return super().levels_at(newest, bands, low_hz, high_hz, decay_s)

    def onsets_until(
        self, time: float, low_hz: float, high_hz: float, threshold: float
    ) -> list[float]:
        finished = self._input.written // _STEP_FRAMES
        detector = self._detectors.setdefault((low_hz, high_hz), OnsetDetector(low_hz, high_hz))
        detector._step = max(detector._step, finished - KEPT_STEPS)
        heard_s = (finished - ONSET_WAIT_STEPS) / STEPS_PER_S
        to_show_time = time - perf_counter() + self._input.origin
        onsets = super().onsets_until(heard_s, low_hz, high_hz, threshold)
        return [min(each + to_show_time, time) for each in onsets]
