"""A performance's wav, kept in step with show time."""

import wave
from array import array
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from microcosm64.audio.music import Callback, Music
from microcosm64.platform.sink import SAMPLE_RATE
from microcosm64.tools.live.sample_ring import Frames, SampleRing

_SLIP_FRAMES = SAMPLE_RATE // 60
"""A device's clock may drift this far from the show's, before its sound is moved."""
_SAMPLE_BYTES = 3


class RecordedSound:
    """It starts at show time 0, with silence until there is something to hear."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("xb")
        self._wave = wave.Wave_write(self._file)
        self._wave.setparams((2, _SAMPLE_BYTES, SAMPLE_RATE, 0, "NONE", ""))
        self._written = 0
        self._music: tuple[Music, Callback] | None = None
        self._leads: dict[SampleRing, int] = {}

    def write_until(
        self, time: float, music: Music | None, rings: Sequence[SampleRing], zero_at: float
    ) -> None:
        """`zero_at` is when show time was 0, on the `perf_counter`."""
        for ring in rings:
            lead = round((zero_at - ring.origin) * SAMPLE_RATE)
            if abs(lead - self._leads.setdefault(ring, lead)) > _SLIP_FRAMES:
                self._leads[ring] = lead
        while (count := min(round(time * SAMPLE_RATE) - self._written, SAMPLE_RATE)) > 0:
            mixed = self._next_of(music, count)
            for ring in rings:
                mixed += ring.read(self._written + self._leads[ring], count)
            whole = (mixed.clip(-1, 1) * (2**23 - 1)).round().astype("<i4")
            self._wave.writeframes(whole.reshape(-1, 1).view("u1")[:, :_SAMPLE_BYTES].tobytes())
            self._written += count

    def close(self) -> None:
        with self._file:
            self._wave.close()

    def _next_of(self, music: Music | None, count: int) -> Frames:
        block = array("f", bytes(8 * count))
        if music:
            if not self._music or self._music[0] is not music:
                self._music = music, music.stream(self._written / SAMPLE_RATE)
            self._music[1](block)
        return np.frombuffer(block, np.float32).reshape(-1, 2)
