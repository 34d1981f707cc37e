"""A bit crusher: fewer levels, and samples that are held. Its aliasing is the point."""

from typing import Annotated

from microcosm64.audio.units import SmoothEffect
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.platform.sink import SAMPLE_RATE


@record
class Crusher:
    bits: float
    rate_hz: float
    mix: float
    _wait: float
    _held: Annotated[Array[float], 2]

    if __debug__:
        RANGES = {"bits": (1, 24), "rate_hz": (100, SAMPLE_RATE), "mix": (0, 1)}


@kernel
def crush(own: Crusher, samples: Array[f32]) -> None:
    levels = 2 ** (own.bits - 1)
    for n in range(len(samples) // 2):
        is_due = own._wait <= 0
        own._wait += is_due - own.rate_hz / SAMPLE_RATE
        for side in range(2):
            dry = samples[2 * n + side] * 1.0
            if is_due:
                own._held[side] = int(dry * levels + (0.5 if dry > 0 else -0.5)) / levels
            samples[2 * n + side] = dry + (own._held[side] - dry) * own.mix


CRUSHER = SmoothEffect(crush, Crusher(8, 11025, 1))  # type: ignore[call-arg]
