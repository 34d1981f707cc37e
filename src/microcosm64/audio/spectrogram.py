"""Any music's short-time spectra, on a fixed grid of steps, so that each is a function of time."""

from array import array
from math import cos, pi, sin, sqrt

from microcosm64.audio.music import Music, Recording
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32
from microcosm64.platform.sink import SAMPLE_RATE

WINDOW, BINS, STEPS_PER_S = 2048, 1024, 60
KEPT_STEPS = 128
TAIL_S = 30
"""How long music is listened to after its end."""


@kernel
def measure(stereo: Array[f32], taper: float, work: Array[f32], magnitudes: Array[f32]) -> None:
    """A window, and then Cooley and Tukey's transform of real and imaginary pairs.

    With a `taper` of 1 the window is Blackman's, and with 0 there is none.
    Each cosine is turned on from the last one, which is far quicker than working it out.
    """
    x, y, dx, dy = 1.0, 0.0, cos(2 * pi / WINDOW), sin(2 * pi / WINDOW)
    for n in range(WINDOW):
        place = 0
        for bit in range(11):
            place = 2 * place + (n >> bit & 1)
        weight = (0.42 - 0.5 * x + 0.08 * (x * x - y * y)) * taper + (1 - taper)
        x, y = x * dx - y * dy, x * dy + y * dx
        work[2 * place], work[2 * place + 1] = (
            weight * 0.5 * (1.0 * stereo[2 * n] + stereo[2 * n + 1]),
            0,
        )
    for level in range(11):
        half = 1 << level
        x, y, dx, dy = 1.0, 0.0, cos(pi / half), -sin(pi / half)
        for k in range(half):
            for a in range(2 * k, 2 * WINDOW, 4 * half):
                b = a + 2 * half
                real, imaginary = x * work[b] - y * work[b + 1], x * work[b + 1] + y * work[b]
                work[b], work[b + 1] = work[a] - real, work[a + 1] - imaginary
                work[a], work[a + 1] = work[a] + real, work[a + 1] + imaginary
            x, y = x * dx - y * dy, x * dy + y * dx
    for n in range(BINS):
        magnitudes[n] = sqrt((1.0 * work[2 * n]) ** 2 + (1.0 * work[2 * n + 1]) ** 2) / WINDOW


class Spectrogram:
    """A step's window ends at `step / STEPS_PER_S` seconds."""

    oldest_step = 0
    """The first that can still be heard."""

    def __init__(self, music: Music) -> None:
        self.music, self._pull = music, music.stream()
        self._samples, self._work = array("f", [0]) * 2 * WINDOW, array("f", [0]) * 2 * WINDOW
        self._steps = [-KEPT_STEPS] * KEPT_STEPS
        self._ring = array("f", [0]) * KEPT_STEPS * BINS

    def step_at(self, time: float) -> int:
        return int(time * STEPS_PER_S + 1e-6)

    def magnitudes(self, first: int, last: int) -> "array[float]":
        """A ring in which each of those steps has its bins at `step % KEPT_STEPS * BINS`."""
        for step in range(first, last + 1):
            if self._steps[step % KEPT_STEPS] != step:
                row = memoryview(self._ring)[step % KEPT_STEPS * BINS :]
                measure(self.window(step), 1.0, self._work, row)  # type: ignore[arg-type]
                self._steps[step % KEPT_STEPS] = step
        return self._ring

    def window(self, step: int) -> "array[float]":
        """The samples up to that step. They follow one window of silence."""
        is_heard = 0 < step <= (self.music.duration + TAIL_S) * STEPS_PER_S
        end = is_heard * step * (SAMPLE_RATE // STEPS_PER_S)
        if isinstance(self.music, Recording) and end > WINDOW:  # exact from anywhere: no copy
            block = array("f", [0]) * 2 * WINDOW
            self.music.stream((end - WINDOW) / SAMPLE_RATE)(block)
            return block
        while len(self._samples) < 2 * (end + WINDOW):
            block = array("f", [0]) * 8192
            self._pull(block)
            self._samples += block
        return self._samples[2 * end : 2 * (end + WINDOW)]
