"""Music as Shadertoy's 512x2 texture: its spectrum, and above that its wave."""

from array import array
from functools import cache
from math import cos, exp, log10, pi, sin, sqrt
from random import Random

from microcosm64.audio.music import Music, Recording
from microcosm64.gl.texture import Texture
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, u8
from microcosm64.platform.sink import SAMPLE_RATE
from microcosm64.show.frame import Frame
from microcosm64.show.shader.channels import Channel

WINDOW, BINS, STEPS_PER_S = 2048, 512, 60
MEMORY = 48
"""Each step keeps 0.8 of the last, so after this many the loudest has sunk below -100 dB. Summing
just those makes the picture a function of time."""
_TAIL_S = 30


@kernel
def measure(stereo: Array[f32], work: Array[f32], magnitudes: Array[f32]) -> None:
    """A Blackman window, and then Cooley and Tukey's transform of real and imaginary pairs."""
    for n in range(WINDOW):
        place = 0
        for bit in range(11):
            place = 2 * place + (n >> bit & 1)
        weight = 0.42 - 0.5 * cos(2 * pi * n / WINDOW) + 0.08 * cos(4 * pi * n / WINDOW)
        work[2 * place], work[2 * place + 1] = (
            weight * 0.5 * (1.0 * stereo[2 * n] + stereo[2 * n + 1]),
            0,
        )
    for level in range(11):
        half = 1 << level
        for k in range(half):
            x, y = cos(pi * k / half), -sin(pi * k / half)
            for a in range(2 * k, 2 * WINDOW, 4 * half):
                b = a + 2 * half
                real, imaginary = x * work[b] - y * work[b + 1], x * work[b + 1] + y * work[b]
                work[b], work[b + 1] = work[a] - real, work[a + 1] - imaginary
                work[a], work[a + 1] = work[a] + real, work[a + 1] + imaginary
    for n in range(BINS):
        magnitudes[n] = sqrt((1.0 * work[2 * n]) ** 2 + (1.0 * work[2 * n + 1]) ** 2) / WINDOW


@kernel
def paint(history: Array[f32], oldest: int, stereo: Array[f32], texels: Array[u8]) -> None:
    for n in range(BINS):
        level = 0.0
        for step in range(MEMORY):
            level = 0.8 * level + 0.2 * history[(oldest + step) % MEMORY * BINS + n]
        texels[n] = int(min(max((20 * log10(level + 1e-9) + 100) / 70 * 255, 0.0), 255.0))
        at = 2 * (WINDOW - BINS + n)
        texels[BINS + n] = int(
            min(max(128 + 64.0 * (1.0 * stereo[at] + stereo[at + 1]), 0.0), 255.0)
        )


class Spectrum(Channel):
    """Hears `music`, or else the show's. With neither it hears a plain beat."""

    def __init__(self, music: Music | None) -> None:
        super().__init__(Texture((BINS, 2), "r8", filter="mipmap"))
        self._own = music
        self._heard: Music | None = None
        self._history, self._work = array("f", bytes(4 * MEMORY * BINS)), array("f", [0]) * 4096

    def update(self, frame: Frame) -> None:
        music = self._own or frame._show.music or _beat()
        if music is not self._heard:
            self._heard, self._pull, self._samples = music, music.stream(), array("f", [0]) * 4096
            self._steps = [-MEMORY] * MEMORY
        self.time = frame.time if self._own else frame.show_time
        now = int(self.time * STEPS_PER_S + 1e-6)
        if not (self._own or frame._show.music):
            now = STEPS_PER_S + now % 30
        now = min(now, int((music.duration + _TAIL_S) * STEPS_PER_S))
        for step in range(now - MEMORY + 1, now + 1):
            if self._steps[step % MEMORY] != step:
                self._steps[step % MEMORY] = step
                magnitudes = memoryview(self._history)[step % MEMORY * BINS :]
                measure(self._window(step), self._work, magnitudes)  # type: ignore[arg-type]
        texels = bytearray(2 * BINS)
        paint(self._history, now + 1, self._window(now), texels)
        self.texture.write(texels)

    def _window(self, step: int) -> "array[float]":
        """The samples up to that step. They follow one window of silence."""
        start = 2 * max(step, 0) * (SAMPLE_RATE // STEPS_PER_S)
        while len(self._samples) < start + 2 * WINDOW:
            block = array("f", [0]) * 8192
            self._pull(block)
            self._samples += block
        return self._samples[start : start + 2 * WINDOW]


@cache
def _beat() -> Music:
    chance, samples = Random(0), array("f")
    for n in range(SAMPLE_RATE // 2):
        t = n / SAMPLE_RATE
        kick = sin(340 * t - 9 * exp(-40 * t)) * exp(-9 * t)
        samples.extend([0.6 * kick + 0.4 * (chance.random() - 0.5) * exp(-20 * (t % 0.25))] * 2)
    return Recording(samples.tobytes() * 3)
