"""Loudness and true peak as ITU-R BS.1770 and EBU R 128 define them, by FFmpeg's meter."""

from contextlib import suppress
from fractions import Fraction
from math import inf, log10

import av

from microcosm64.platform.sink import SAMPLE_RATE
from microcosm64.tools.film.soundtrack import Frames, audio_frame

READINGS_PER_S = 10


class Meter:
    def __init__(self, *, has_peak: bool = False) -> None:
        self._graph = graph = av.filter.Graph()
        clock = Fraction(1, SAMPLE_RATE)
        graph.link_nodes(
            graph.add_abuffer(
                format="flt", sample_rate=SAMPLE_RATE, layout="stereo", time_base=clock
            ),
            graph.add("ebur128", "metadata=1" + ":peak=true" * has_peak),
            graph.add("abuffersink"),
        ).configure()
        self._frames, self._last = 0, dict[str, str]()
        self.momentary: list[float] = []
        """In LUFS, each of the 0.4 s before it."""

    def hear(self, samples: Frames) -> None:
        self._graph.push(audio_frame(samples, self._frames))
        self._frames += len(samples)
        with suppress(av.BlockingIOError):
            while True:
                self._last = self._graph.pull().metadata
                self.momentary.append(self._reading("M"))

    @property
    def integrated(self) -> float:
        return self._reading("I")

    @property
    def range_lu(self) -> float:
        return self._reading("LRA")

    @property
    def true_peak_db(self) -> float:
        peak = self._reading("true_peak")
        return 20 * log10(peak) if peak > 0 else -inf

    def _reading(self, name: str) -> float:
        return float(self._last.get(f"lavfi.r128.{name}", -inf))
