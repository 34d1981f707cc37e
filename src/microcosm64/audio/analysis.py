"""What the picture hears of any music: the levels of its bands, and its onsets."""

from array import array
from bisect import bisect_right
from math import ceil, floor, sqrt
from typing import ClassVar

from microcosm64 import checks
from microcosm64.audio.music import Music
from microcosm64.audio.spectrogram import (
    BINS,
    KEPT_STEPS,
    STEPS_PER_S,
    TAIL_S,
    WINDOW,
    Spectrogram,
)
from microcosm64.errors import ArgumentError
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32
from microcosm64.platform.sink import SAMPLE_RATE

MAX_BANDS, MAX_DECAY_S = 1024, 2.0
_BIN_HZ = SAMPLE_RATE / WINDOW
CENTRE_STEPS = WINDOW / 2 / SAMPLE_RATE * STEPS_PER_S
"""From the middle of a step's window to its end."""
_SINE_POWER = 0.3046 / 4
"""What a full-scale sine leaves in the bins. 0.3046 is the Blackman window's mean square."""

_FLUX_LAG = 2
"""In steps. Neighbouring windows overlap too much to differ."""
_PEAK_STEPS, _MEAN_STEPS = 3, 24
"""An onset's flux is the greatest that many steps each way, and stands out from a longer mean."""
_OVER_MEAN = 2.0
_LOUDNESS_KEPT = 0.99
"""By each step. It halves in about a second, so a quiet passage soon has onsets of its own."""
_QUIETEST_FLUX = 1e-3
_FLUX_DELAY_STEPS = CENTRE_STEPS + 0.5
"""From the start of a sudden sound to the peak of its flux."""
ONSET_WAIT_STEPS = _FLUX_DELAY_STEPS + _PEAK_STEPS + 1
"""How much must be heard after an onset before it is known."""


@kernel
def band_levels(
    ring: Array[f32], now: float, decay_steps: float, edges: Array[f32], levels: Array[f32]
) -> None:
    """Each band is the loudest of its recent steps, after their decay. `edges` are in bins.

    It works on power, which falls to a millionth as the level falls to a thousandth.
    """
    last = floor(now)
    for band in range(len(levels)):
        low, high = edges[band] + 0.5, edges[band + 1] + 0.5
        loudest = later = 0.0
        for step in range(last + 1, last - ceil(decay_steps) - 1, -1):
            power = 0.0
            for n in range(int(low), min(ceil(high), BINS)):
                share = min(high, n + 1.0) - max(low, 1.0 * n)
                power += share * (1.0 * ring[step % KEPT_STEPS * BINS + n]) ** 2
            if step == last:
                loudest = power + (later - power) * (now - last)
            if step <= last and now - step < decay_steps:
                loudest = max(loudest, power * 1e-6 ** ((now - step) / decay_steps))
            later = power
        levels[band] = sqrt(loudest / _SINE_POWER)


@kernel
def spectral_flux(ring: Array[f32], step: int, low: int, high: int, sums: Array[f32]) -> None:
    """How much those bins have risen, and their total. Each is set against the greatest of its
    earlier neighbours, as in SuperFlux, so that vibrato is no rise."""
    now, before = step % KEPT_STEPS * BINS, (step - _FLUX_LAG) % KEPT_STEPS * BINS
    rise = total = 0.0
    for n in range(low, high):
        beside = max(ring[before + max(n - 1, 0)], ring[before + min(n + 1, BINS - 1)])
        rise += max(1.0 * ring[now + n] - max(ring[before + n], beside), 0.0)
        total += ring[now + n]
    sums[0], sums[1] = rise, total


class OnsetDetector:
    """Picks the peaks of one band's flux. It always works forward from the music's start."""

    def __init__(self, low_hz: float, high_hz: float) -> None:
        low = min(round(low_hz / _BIN_HZ), BINS - 1)
        self._bins = low, min(round(high_hz / _BIN_HZ) + 1, BINS)
        self._flux = [0.0] * _MEAN_STEPS
        self._step, self._loudness = 0, 0.0
        self._times: list[float] = []
        self._strengths: list[float] = []

    def up_to(self, time: float, threshold: float, spectrogram: Spectrogram) -> list[float]:
        heard_s = min(time, spectrogram.music.duration + TAIL_S)
        while self._step < heard_s * STEPS_PER_S + ONSET_WAIT_STEPS:
            self._advance(spectrogram)
        times = self._times[: bisect_right(self._times, time)]
        return [t for t, rise in zip(times, self._strengths, strict=False) if rise >= threshold]

    def _advance(self, spectrogram: Spectrogram) -> None:
        self._step = step = self._step + 1
        sums = array("f", [0, 0])
        spectral_flux(spectrogram.magnitudes(step - _FLUX_LAG, step), step, *self._bins, sums)
        self._flux = flux = [*self._flux[1:], sums[0]]
        self._loudness = max(self._loudness * _LOUDNESS_KEPT, sums[1])
        before, peak, after = flux[-_PEAK_STEPS - 2 : -_PEAK_STEPS + 1]
        is_peak = before < peak == max(flux[-2 * _PEAK_STEPS - 1 :])
        if is_peak and peak > _OVER_MEAN * sum(flux) / _MEAN_STEPS + _QUIETEST_FLUX:
            offset = (after - before) / (4 * peak - 2 * before - 2 * after)  # a parabola's top
            time = (step - _PEAK_STEPS + offset - _FLUX_DELAY_STEPS) / STEPS_PER_S
            self._times.append(max(time, 0.0))
            self._strengths.append(peak / self._loudness)


class Analysis(Spectrogram):
    _latest: ClassVar["Analysis | None"] = None
    """It outlasts its show, so that a reload which keeps the music does not hear it all again."""

    def __init__(self, music: Music) -> None:
        super().__init__(music)
        self._detectors: dict[tuple[float, float], OnsetDetector] = {}

    def levels_at(
        self, time: float, bands: int, low_hz: float, high_hz: float, decay_s: float
    ) -> list[float]:
        if __debug__:
            _check_band(low_hz, high_hz)
        checks.whole("bands", bands, 1, MAX_BANDS)
        checks.number("decay_s", decay_s, 0, MAX_DECAY_S)
        if __debug__ and bands > 1:
            checks.positive("a spectrum's low_hz, from which it counts octaves,", low_hz)
        inner = (low_hz * (high_hz / low_hz) ** (n / bands) for n in range(1, bands))
        edges = array("f", [hz / _BIN_HZ for hz in (low_hz, *inner, high_hz)])
        now, decay_steps = time * STEPS_PER_S + CENTRE_STEPS, decay_s * STEPS_PER_S
        ring = self.magnitudes(floor(now) - ceil(decay_steps), floor(now) + 1)
        levels = array("f", [0]) * bands
        band_levels(ring, now, decay_steps, edges, levels)
        return levels.tolist()

    def onsets_until(
        self, time: float, low_hz: float, high_hz: float, threshold: float
    ) -> list[float]:
        if __debug__:
            _check_band(low_hz, high_hz)
        checks.number("threshold", threshold, 0, 1)
        band = low_hz, high_hz
        if band not in self._detectors:
            self._detectors[band] = OnsetDetector(*band)
        return self._detectors[band].up_to(time, threshold, self)


def analysis_of(music: Music | None) -> Analysis:
    if not music:
        raise ArgumentError("the show has no music to hear: give it a Song or an audio file")
    if not Analysis._latest or Analysis._latest.music is not music:
        Analysis._latest = Analysis(music)
    return Analysis._latest


def _check_band(low_hz: float, high_hz: float) -> None:
    checks.number("low_hz", low_hz, 0, SAMPLE_RATE / 2)
    checks.number("high_hz", high_hz, 0, SAMPLE_RATE / 2)
    if low_hz >= high_hz:
        raise ArgumentError(f"low_hz must be under high_hz, not {low_hz:g} and {high_hz:g}")
