"""Soft clipping at the song's own rate: cheap, and bright sounds alias."""

from microcosm64.audio import dsp
from microcosm64.audio.units import Effect
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record


@record
class Drive:
    amount: float

    if __debug__:
        RANGES = {"amount": (0, 100)}


@kernel
def drive(own: Drive, samples: Array[f32]) -> None:
    for n in range(len(samples)):
        samples[n] = dsp.soft_clip(samples[n] * 1.0, own.amount)


DRIVE = Effect(drive, Drive(2))
