"""A feed-forward compressor that works in decibels (Giannoulis, Massberg and Reiss, 2012)."""

from math import log

from microcosm64.audio import dsp
from microcosm64.audio.units import KeyedEffect
from microcosm64.kernels.kernel import kernel
from microcosm64.kernels.types import Array, f32, record
from microcosm64.platform.sink import SAMPLE_RATE

_STEP_FRAMES = 8
"""The gain is worked out once in so many frames, from their peak, and slides in between."""
_DB_IN_A_NEPER = 8.685889638


@record
class Compressor:
    threshold_db: float
    ratio: float
    knee_db: float
    attack_s: float
    release_s: float
    makeup_db: float
    mix: float
    _held_db: float
    _reduction_db: float
    _gain: float

    if __debug__:
        RANGES = {
            "threshold_db": (-80, 20),
            "ratio": (1, 1000),
            "knee_db": (0, 40),
            "attack_s": (0, 1),
            "release_s": (0.005, 10),
            "makeup_db": (-40, 40),
            "mix": (0, 1),
        }


def _step_share(time_constant_s: float) -> float:
    """The share of its way that a follower goes in a step."""
    return 1 - dsp.fall(_STEP_FRAMES / SAMPLE_RATE, 6.907755 * time_constant_s)


@kernel
def compress(own: Compressor, samples: Array[f32], sidechain: Array[f32]) -> None:
    """The reduction that a peak asks for is held, and let go by the release. The attack follows
    that only upwards, so neither time lengthens the other."""
    attack, release = _step_share(own.attack_s), _step_share(own.release_s)
    for at in range(0, len(samples), 2 * _STEP_FRAMES):
        end, peak = min(at + 2 * _STEP_FRAMES, len(samples)), dsp.TINY
        for n in range(at, end):
            peak = max(peak, abs(sidechain[n] * 1.0))
        over_db = _DB_IN_A_NEPER * log(peak) - own.threshold_db
        in_knee_db = min(max(over_db + own.knee_db / 2, 0.0), own.knee_db)
        over_db = max(over_db, in_knee_db * in_knee_db / (2 * own.knee_db + dsp.TINY))
        wanted_db = over_db * (1 - 1 / own.ratio) + dsp.TINY
        own._held_db = max(wanted_db, own._held_db + (wanted_db - own._held_db) * release)
        rising_db = own._reduction_db + (own._held_db - own._reduction_db) * attack
        own._reduction_db = min(own._held_db, rising_db)
        target = 1 - own.mix + own.mix * dsp.gain(own.makeup_db - own._reduction_db)
        gain, own._gain = own._gain or target, target
        slope = (target - gain) / (end - at)
        for n in range(at, end):
            gain += slope
            samples[n] = samples[n] * gain


COMPRESSOR = KeyedEffect(compress, Compressor(-18, 4, 6, 0.01, 0.12, 0, 1))  # type: ignore[call-arg]
