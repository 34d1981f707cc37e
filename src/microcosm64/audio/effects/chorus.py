"""Chorus and flanger: the same short delay, whose time an LFO moves."""

from typing import Annotated

from microcosm64.audio import dsp
from microcosm64.audio.units import SmoothEffect
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.platform.sink import SAMPLE_RATE

_MEMORY = 2**14
_SHORTEST_FRAMES = 2.0
"""The spline needs a frame on each side, of those that are already written."""


@record
class Chorus:
    time_s: float
    depth: float
    rate_hz: float
    taps: int
    feedback: float
    spread: float
    mix: float
    _at: int
    _phase: float
    _lag: float
    _memory: Annotated[Array[f32], _MEMORY]

    if __debug__:
        RANGES = {"time_s": (0.0001, 0.05), "rate_hz": (0, 20), "taps": (1, 4)}
        RANGES |= dict.fromkeys(("depth", "spread", "mix"), (0, 1)) | {"feedback": (-0.95, 0.95)}


@kernel
def modulate_delay(own: Chorus, samples: Array[f32]) -> None:
    """The taps are spread evenly round the LFO's cycle, and the right's lie between the left's."""
    wanted, share = own.time_s * SAMPLE_RATE, 1 / own.taps
    own._lag = own._lag or wanted
    drift = dsp.drift(own._lag, wanted, len(samples) // 2)
    for n in range(len(samples) // 2):
        own._at += 2
        own._phase += own.rate_hz / SAMPLE_RATE
        own._lag += drift
        for side in range(2):
            wet, dry = 0.0, samples[2 * n + side] * 1.0
            for tap in range(own.taps):
                wave = dsp.sine(own._phase + (tap + 0.5 * own.spread * side) * share)
                lag = max(own._lag * (1 + own.depth * wave), _SHORTEST_FRAMES)
                wet += dsp.delayed(own._memory, own._at + side, lag)
            own._memory[(own._at + side) % _MEMORY] = dry + wet * share * own.feedback + dsp.TINY
            samples[2 * n + side] = dry + (wet * share**0.5 - dry) * own.mix


CHORUS = SmoothEffect(modulate_delay, Chorus(0.016, 0.2, 0.55, 2, 0, 1, 0.5))  # type: ignore[call-arg]
FLANGER = CHORUS.replace(time_s=0.0025, depth=0.8, rate_hz=0.2, taps=1, feedback=0.6, spread=0.3)
