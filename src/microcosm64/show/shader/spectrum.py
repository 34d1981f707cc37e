"""Music as Shadertoy's 512x2 texture: its spectrum, and above that its wave."""

from array import array
from functools import cache
from math import exp, log10, sin
from random import Random

from microcosm64.audio.music import Music, Recording
from microcosm64.audio.spectrogram import (
    BINS,
    KEPT_STEPS,
    STEPS_PER_S,
    TAIL_S,
    WINDOW,
    Spectrogram,
)
from microcosm64.gl.texture import Texture
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, u8
from microcosm64.platform.sink import SAMPLE_RATE
from microcosm64.show.frame import Frame
from microcosm64.show.shader.channels import Channel

WIDTH = 512
MEMORY = 48
"""Each step keeps 0.8 of the last, so after this many the loudest has sunk below -100 dB. Summing
just those makes the picture a function of time."""


@kernel
def paint(history: Array[f32], oldest: int, stereo: Array[f32], texels: Array[u8]) -> None:
    for n in range(WIDTH):
        level = 0.0
        for step in range(MEMORY):
            level = 0.8 * level + 0.2 * history[(oldest + step) % KEPT_STEPS * BINS + n]
        texels[n] = int(min(max((20 * log10(level + 1e-9) + 100) / 70 * 255, 0.0), 255.0))
        at = 2 * (WINDOW - WIDTH + n)
        texels[WIDTH + n] = int(
            min(max(128 + 64.0 * (1.0 * stereo[at] + stereo[at + 1]), 0.0), 255.0)
        )


class Spectrum(Channel):
    """Hears `music`, or else the show's. With neither it hears a plain beat."""

    def __init__(self, music: Music | None) -> None:
        super().__init__(Texture((WIDTH, 2), "r8", filter="mipmap"))
        self._own = music
        self._heard: Spectrogram | None = None

    def update(self, frame: Frame) -> None:
        music = self._own or frame._show.music or _beat()
        if not self._heard or music is not self._heard.music:
            self._heard = Spectrogram(music)
        self.time = frame.time if self._own else frame.show_time
        now = int(self.time * STEPS_PER_S + 1e-6)
        if not (self._own or frame._show.music):
            now = STEPS_PER_S + now % 30
        now = min(now, int((music.duration + TAIL_S) * STEPS_PER_S))
        oldest, texels = now - MEMORY + 1, bytearray(2 * WIDTH)
        paint(self._heard.magnitudes(oldest, now), oldest, self._heard.window(now), texels)
        self.texture.write(texels)


@cache
def _beat() -> Music:
    chance, samples = Random(0), array("f")
    for n in range(SAMPLE_RATE // 2):
        t = n / SAMPLE_RATE
        kick = sin(340 * t - 9 * exp(-40 * t)) * exp(-9 * t)
        samples.extend([0.6 * kick + 0.4 * (chance.random() - 0.5) * exp(-20 * (t % 0.25))] * 2)
    return Recording(samples.tobytes() * 3)
