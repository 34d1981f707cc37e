"""Stereo width, with the bass kept in the middle."""

from typing import Annotated

from microcosm64.audio import dsp
from microcosm64.audio.units import SmoothEffect
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record

_LAG_FRAMES = 512
_BUTTERWORTH = 2**0.5


@record
class Widener:
    width: float
    spread: float
    mono_below_hz: float
    _at: int
    _high_pass: dsp.Filter
    _all_pass: dsp.Filter
    _middles: Annotated[Array[float], _LAG_FRAMES]

    if __debug__:
        RANGES = {"width": (0, 4), "spread": (0, 1), "mono_below_hz": (10, 2000)}


@kernel
def widen(own: Widener, samples: Array[f32]) -> None:
    """`spread` adds a late copy of the middle to the side, which cancels when played in mono.

    The side has a Linkwitz-Riley high-pass, and the middle the all-pass that has the same phase.
    """
    high_pass, all_pass = own._high_pass, own._all_pass
    dsp.tune(high_pass, dsp.HIGH_PASS, own.mono_below_hz, 0.0)
    dsp.tune(all_pass, dsp.HIGH_PASS, own.mono_below_hz, 0.0)
    dsp.set_mix(all_pass, 1.0, -2 * _BUTTERWORTH, 0.0)
    for n in range(len(samples) // 2):
        middle = (samples[2 * n] * 1.0 + samples[2 * n + 1]) / 2
        at = own._at = (own._at + 1) % _LAG_FRAMES
        side = (samples[2 * n] - middle) * own.width + own._middles[at] * own.spread
        own._middles[at] = middle
        side = _passed(high_pass, 1, _passed(high_pass, 0, side))
        middle = _passed(all_pass, 0, middle)
        samples[2 * n], samples[2 * n + 1] = middle + side, middle - side


def _passed(filter: dsp.Filter, lane: int, x: float) -> float:
    bands, lows = filter._bands, filter._lows
    x, bands[lane], lows[lane] = dsp.filter_step(filter, x, bands[lane], lows[lane])
    return x


WIDENER = SmoothEffect(widen, Widener(1.4, 0, 120))  # type: ignore[call-arg]
