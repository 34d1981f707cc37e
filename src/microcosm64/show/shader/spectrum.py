"""Sound as textures."""

from array import array
from functools import cache
from math import exp, log10, sin
from random import Random

from microcosm64.audio.music import Music, Recording
from microcosm64.audio.spectrogram import (
    BINS,
    KEPT_STEPS,
    STEPS_PER_S,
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


class _EndlessBeat(Spectrogram):
    def window(self, step: int) -> "array[float]":
        return super().window(STEPS_PER_S + step % (STEPS_PER_S // 2))


class Listener(Channel):
    """Hears any live input, or else `music`, or else the show's. With none it hears a beat."""

    def __init__(self, texture: Texture, music: Music | None) -> None:
        super().__init__(texture)
        self._own = music
        self._heard: Spectrogram | None = None

    def _listen(self, frame: Frame) -> tuple[Spectrogram, int]:
        """What it hears, and this frame's step."""
        music = self._own or frame._show.music
        if not self._heard or (music or _beat()) is not self._heard.music:
            self._heard = Spectrogram(music) if music else _EndlessBeat(_beat())
        self.time = frame.time if self._own else frame.show_time
        heard = frame._show._input or self._heard
        return heard, heard.step_at(frame.show_time if frame._show._input else self.time)

    def _texels(self, frame: Frame) -> bytearray:
        (heard, now), texels = self._listen(frame), bytearray(2 * WIDTH)
        oldest = now - MEMORY + 1
        paint(heard.magnitudes(oldest, now), oldest, heard.window(now), texels)
        return texels


class Spectrum(Listener):
    """Shadertoy's 512x2 texture: the spectrum, and above that the wave."""

    def __init__(self, music: Music | None) -> None:
        super().__init__(Texture((WIDTH, 2), "r8", filter="mipmap"), music)

    def update(self, frame: Frame) -> None:
        self.texture.write(self._texels(frame))


class AudioImage(Listener):
    """ISF's: a grey row for each side. Its spectrum has Shadertoy's scale, and is of both sides."""

    def __init__(self, columns: int, is_spectrum: bool) -> None:
        super().__init__(Texture((columns, 2)), None)
        self._columns, self._is_spectrum = columns, is_spectrum

    def update(self, frame: Frame) -> None:
        columns = self._columns
        if self._is_spectrum:
            bins, each = self._texels(frame), max(WIDTH // columns, 1)
            greys = bytes(max(bins[n * WIDTH // columns :][:each]) for n in range(columns)) * 2
        else:
            heard, now = self._listen(frame)
            samples, stride = heard.window(now), 2 * max(WIDTH // columns, 1)
            rows = (samples[side::stride][-columns:] for side in range(2))
            greys = bytes(int(min(max(128 + 128 * x, 0), 255)) for row in rows for x in row)
        texels = bytearray(b"\xff" * 8 * columns)
        texels[::4] = texels[1::4] = texels[2::4] = greys
        self.texture.write(texels)


@cache
def _beat() -> Music:
    chance, samples = Random(0), array("f")
    for n in range(SAMPLE_RATE // 2):
        t = n / SAMPLE_RATE
        kick = sin(340 * t - 9 * exp(-40 * t)) * exp(-9 * t)
        samples.extend([0.6 * kick + 0.4 * (chance.random() - 0.5) * exp(-20 * (t % 0.25))] * 2)
    return Recording(samples.tobytes() * 3)
