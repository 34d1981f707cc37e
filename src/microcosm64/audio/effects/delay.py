"""A ping-pong delay."""

from typing import Annotated

from microcosm64.audio import dsp
from microcosm64.audio.units import Effect
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.platform.sink import SAMPLE_RATE

_MEMORY = 2**18


@record
class Delay:
    time_s: float
    feedback: float
    damping_hz: float
    dry: float
    _at: int
    _lag: float
    _left: float
    _right: float
    _memory: Annotated[Array[f32], _MEMORY]

    if __debug__:
        RANGES = {"time_s": (0.001, 2.9), "feedback": (0, 0.99), "dry": (0, 1)}
        RANGES["damping_hz"] = 10, 22050


def _echo(own: Delay, samples: Array[f32], n: int, left: float, right: float, share: float) -> None:
    """The first echo is on the left, and each one after is on the other side and duller."""
    own._left += (left - own._left) * share
    own._right += (right - own._right) * share
    fresh = (samples[n] * 1.0 + samples[n + 1]) / 2 + dsp.TINY
    own._memory[own._at] = fresh + own._right * own.feedback
    own._memory[own._at + 1] = own._left * own.feedback
    samples[n] = samples[n] * own.dry + own._left
    samples[n + 1] = samples[n + 1] * own.dry + own._right


@kernel
def ping_pong(own: Delay, samples: Array[f32]) -> None:
    lag, smoothing = 2 * int(own.time_s * SAMPLE_RATE + 0.5), dsp.smoothing(own.damping_hz)
    for n in range(0, len(samples), 2):
        at = own._at = (own._at + 2) % _MEMORY
        left, right = own._memory[(at - lag) % _MEMORY], own._memory[(at - lag + 1) % _MEMORY]
        _echo(own, samples, n, left * 1.0, right * 1.0, smoothing)


@kernel
def ping_pong_smoothly(own: Delay, samples: Array[f32]) -> None:
    """For a time that follows a curve, which bends the echoes' pitch as a tape's speed would."""
    wanted, smoothing = own.time_s * SAMPLE_RATE, dsp.smoothing(own.damping_hz)
    own._lag = own._lag or wanted
    drift = dsp.drift(own._lag, wanted, len(samples) // 2)
    for n in range(0, len(samples), 2):
        at = own._at = (own._at + 2) % _MEMORY
        own._lag += drift
        left, right = (
            dsp.delayed(own._memory, at, own._lag),
            dsp.delayed(own._memory, at + 1, own._lag),
        )
        _echo(own, samples, n, left, right, smoothing)


DELAY = Effect(ping_pong, Delay(0.375, 0.55, 4000))  # type: ignore[call-arg]
