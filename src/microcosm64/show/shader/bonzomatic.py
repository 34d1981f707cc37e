"""The channels that only Bonzomatic has."""

from array import array
from typing import Any

from microcosm64.audio.spectrogram import BINS, STEPS_PER_S, WINDOW, measure
from microcosm64.gl.table import GL
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Texture
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32
from microcosm64.show.frame import Frame
from microcosm64.show.shader.channels import Channel
from microcosm64.show.shader.spectrum import Listener

_PEAK, _STATE = 4 * BINS, 4 * BINS + 1
"""The state is four rows of bins, and then the peak: plain, smoothed, integrated, and its rate."""
_LEAST_PEAK = 0.01


@kernel
def advance(magnitudes: Array[f32], is_normalised: bool, state: Array[f32]) -> None:
    """One of Bonzomatic's frames. Its forks divide by a peak that falls slowly."""
    peak, largest = max(1.0 * state[_PEAK], _LEAST_PEAK), _LEAST_PEAK
    for n in range(BINS):
        doubled = 2.0 * WINDOW * magnitudes[n]
        largest = max(largest, doubled)
        state[n] = level = doubled / (peak if is_normalised else BINS)
        state[BINS + n] += 0.1 * (level - state[BINS + n])
        state[3 * BINS + n] += 0.4 * (level - state[3 * BINS + n])
        state[2 * BINS + n] = (1.0 * state[2 * BINS + n] + state[3 * BINS + n]) % 1024
    state[_PEAK] = max(largest, peak + 0.005 * (largest - peak))


class _Line(Texture):
    """For a sampler1D."""

    def _kind_for(self, size: tuple[int, ...]) -> int:
        return GL.TEXTURE_1D

    def _upload(self, texels: Any) -> None:
        GL.TexImage1D(self._kind, 0, self._stored_as, BINS, 0, self._channels, self._type, texels)


class Fft(Listener):
    """One `row` of the state. It steps 60 times a second from its scene's start, at any rate."""

    def __init__(self, row: int, is_normalised: bool) -> None:
        super().__init__(_Line((BINS, 1), "rgba32f"), None)
        self._row, self._is_normalised, self._step = row, is_normalised, 2**62

    def update(self, frame: Frame) -> None:
        heard, now = self._listen(frame)
        if now < self._step:
            self._state = array("f", [0]) * _STATE
            self._step = round(now - frame.index / frame.fps * STEPS_PER_S) - 1
        work, magnitudes = array("f", [0]) * 2 * WINDOW, array("f", [0]) * BINS
        for step in range(max(self._step + 1, heard.oldest_step), now + 1):
            measure(heard.window(step), 0.0, work, magnitudes)
            advance(magnitudes, self._is_normalised, self._state)
        self._step, texels = now, array("f", [0, 0, 0, 1]) * BINS
        texels[::4] = self._state[self._row * BINS :][:BINS]
        self.texture.write(texels)


class ImageSets(Channel):
    """The compute fork's two sets of three images. An RGBA8 texel serves as one 32-bit number."""

    def __init__(self) -> None:
        self._images, self._index = [Target((1, 1)) for _ in range(6)], 0
        super().__init__(self._images[0].color)

    def update(self, frame: Frame) -> None:
        GL.MemoryBarrier(GL.ALL_BARRIER_BITS)
        if frame.index != self._index or not frame.index:
            self._images = self._images[3:] + self._images[:3]
            for image in self._images[: 3 if frame.index > self._index else 6]:
                image.clear((0, 0, 0, 0))
        self._index = frame.index
        for unit, image in enumerate(self._images):
            image.resize(frame.size)
            GL.BindImageTexture(unit, image.color.handle, 0, False, 0, GL.READ_WRITE, GL.R32UI)
