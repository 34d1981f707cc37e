"""A parametric equaliser: two cuts, two shelves and two bells.

Its curves are those of Bristow-Johnson's cookbook. Each band is a state-variable filter (Simper,
2013), which stays quiet as its knobs move.
"""

from math import sqrt
from typing import Annotated

from microcosm64.audio import dsp
from microcosm64.audio.units import SmoothEffect
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record

_LOW_CUT, _LOW_SHELF, _MID, _PRESENCE, _HIGH_SHELF, _HIGH_CUT, _BANDS = 0, 1, 2, 3, 4, 5, 6
_LOWEST_HZ, _HIGHEST_HZ = 10, 22050
"""A cut that has never moved from there is left out."""


@record
class Eq:
    low_cut_hz: float
    low_hz: float
    mid_hz: float
    presence_hz: float
    high_hz: float
    high_cut_hz: float
    mid_q: float
    presence_q: float
    low_db: float
    mid_db: float
    presence_db: float
    high_db: float
    _in_use: int
    """A bit for each band."""
    _filters: Annotated[Array[dsp.Filter], _BANDS]

    if __debug__:
        RANGES = {
            **{
                f"{band}_hz": (_LOWEST_HZ, _HIGHEST_HZ)
                for band in ("low_cut", "low", "mid", "presence", "high", "high_cut")
            },
            **{f"{band}_db": (-36, 36) for band in ("low", "mid", "presence", "high")},
            **{f"{band}_q": (0.1, 30) for band in ("mid", "presence")},
        }


def _tune(filter: dsp.Filter, band: int, frequency_hz: float, gain_db: float, q: float) -> None:
    """Each band is its gain at the top, at its own frequency and at the bottom."""
    root, warp, damping = dsp.gain(gain_db / 2), dsp.warped(frequency_hz), 1 / q
    high, middle, low = 1.0 * (band != _HIGH_CUT), 0.0, 1.0 * (band != _LOW_CUT)
    if band == _LOW_SHELF:
        warp, middle, low = warp / sqrt(root), root, root * root
    elif band == _HIGH_SHELF:
        warp, middle, high = warp * sqrt(root), root, root * root
    elif _MID <= band <= _PRESENCE:
        damping, middle = damping / root, root * root
    dsp.set_poles(filter, warp, damping)
    dsp.set_mix(filter, high, damping * (middle - high), low - high)


@kernel
def equalise(own: Eq, samples: Array[f32]) -> None:
    for band in range(_BANDS):
        frequency_hz, gain_db, q = own.low_cut_hz, 0.0, sqrt(0.5)
        if band == _LOW_SHELF:
            frequency_hz, gain_db = own.low_hz, own.low_db
        elif band == _MID:
            frequency_hz, gain_db, q = own.mid_hz, own.mid_db, own.mid_q
        elif band == _PRESENCE:
            frequency_hz, gain_db, q = own.presence_hz, own.presence_db, own.presence_q
        elif band == _HIGH_SHELF:
            frequency_hz, gain_db = own.high_hz, own.high_db
        elif band == _HIGH_CUT:
            frequency_hz = own.high_cut_hz
        if gain_db or (band % _HIGH_CUT == 0 and _LOWEST_HZ < frequency_hz < _HIGHEST_HZ):
            own._in_use |= 1 << band
        if own._in_use >> band & 1:
            _tune(own._filters[band], band, frequency_hz, gain_db, q)
            dsp.filter_block(own._filters[band], samples)


EQ = SmoothEffect(equalise, Eq(_LOWEST_HZ, 120, 500, 3000, 8000, _HIGHEST_HZ, 1, 1))  # type: ignore[call-arg]
